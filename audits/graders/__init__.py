"""Independent models that score a sample of each edition after its delivery."""
