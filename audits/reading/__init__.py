"""Reading a model's text: its figures and claims, and what each is about."""
