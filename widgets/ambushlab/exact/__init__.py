"""The solver: the rulebook's odds and stakes, without sampling. It asks rules/ what is rolled."""
