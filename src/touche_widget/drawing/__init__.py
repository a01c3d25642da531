"""What to show, as plain data, and pictures of it as SVG and HTML."""
