"""The script that PyInstaller starts."""

from alien_city.standalone import launch

launch()
