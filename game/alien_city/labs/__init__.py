"""The labs' logic, which needs no window. Their scenes are in `alien_city.ui.labs`."""
