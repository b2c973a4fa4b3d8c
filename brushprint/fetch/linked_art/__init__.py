"""Reading a museum's own Linked Art records."""
