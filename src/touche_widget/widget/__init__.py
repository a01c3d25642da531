"""The Jupyter widgets: traits going out, and requests from the front end coming in."""
