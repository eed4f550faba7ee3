"""The control room's tools, in their order on the rail."""

from alien_city.ui.city.tool import ToolEntry

TOOLS: tuple[ToolEntry, ...] = ()
