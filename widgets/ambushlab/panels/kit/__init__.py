"""Parts that know nothing of ambushes: live values, controls, markup and the bridges to the browser."""
