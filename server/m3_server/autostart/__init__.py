"""Starting the backend at login, with a file for each system."""
