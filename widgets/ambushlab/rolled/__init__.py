"""One fight played with dice, to illustrate the odds. It is never their source."""
