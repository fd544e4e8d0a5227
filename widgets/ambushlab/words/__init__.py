"""Scenarios and odds as plain sentences. Everything here returns text, never markup."""
