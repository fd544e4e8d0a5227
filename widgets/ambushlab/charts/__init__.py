"""Odds in, Plotly figures out, as pure functions. Figures are plain dicts, which are far quicker to build."""
