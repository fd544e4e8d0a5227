"""The one thing to fill in when this project is published."""

# The public repository that Binder links launch, as https://HOST/OWNER/NAME. Empty until there is one.
REPOSITORY = ""
