"""What to fill in when this project is published. docs/hosting.md has the steps."""

# The address of the published static site, which Share prefers to Binder. Empty until it opens there.
SITE = ""

# The public repository that Binder links launch, as https://HOST/OWNER/NAME. Empty until there is one.
REPOSITORY = ""
