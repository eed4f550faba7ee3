"""The control room's tools, in their order on the rail."""

from imgui_bundle import icons_fontawesome_6 as fa

from alien_city.ui.city.tool import ToolEntry

HERE = "alien_city.ui.city"
TOOLS: tuple[ToolEntry, ...] = (
    ToolEntry(
        "Settings", fa.ICON_FA_SLIDERS, "1", f"{HERE}.settings_tool:SettingsTool", (360, 580)
    ),
    ToolEntry("Run", fa.ICON_FA_FLOPPY_DISK, "2", f"{HERE}.run_tool:RunTool", (330, 380)),
    ToolEntry("Events", fa.ICON_FA_CAR_BURST, "3", f"{HERE}.events_tool:EventsTool", (350, 400)),
    ToolEntry("Charts", fa.ICON_FA_CHART_LINE, "4", f"{HERE}.charts_tool:ChartsTool", (370, 580)),
    ToolEntry("View", fa.ICON_FA_LAYER_GROUP, "5", f"{HERE}.view_tool:ViewTool", (300, 0)),
    ToolEntry("Trees", fa.ICON_FA_SITEMAP, "T", "alien_city.ui.trees.tool:TreeTool", (650, 592)),
    ToolEntry("Tree files", "", "", "alien_city.ui.trees.reloading:TreeReloader", at_start=True),
    ToolEntry("Routes", fa.ICON_FA_ROUTE, "Y", "alien_city.ui.labs.routes_tool:RoutesTool"),
    ToolEntry(
        "Edit", fa.ICON_FA_PEN_RULER, "F5", "alien_city.ui.editor.city_tool:EditTool", at_start=True
    ),
    ToolEntry(
        "Lights",
        fa.ICON_FA_TRAFFIC_LIGHT,
        "L",
        "alien_city.ui.signals.tool:LightsTool",
        (680, 0),
        at_start=True,
    ),
)
