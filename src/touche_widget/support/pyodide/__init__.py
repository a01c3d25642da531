"""Getting Pyodide and its libraries, for the site and for confined workers."""
