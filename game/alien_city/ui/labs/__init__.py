"""The labs' scenes."""
