"""Sign-up, sign-in and TOTP: the parts of django-allauth that a site without passwords needs."""
