"""Learn who gains links in a timed network, run that forward, and score the forecasts."""
