"""The panel of tools and pieces. Its pieces are whatever prefabs the level can use."""

from itertools import groupby

from imgui_bundle import ImVec2, imgui
from imgui_bundle import icons_fontawesome_6 as fa

from alien_city.editing.hand import Hand, Mode
from alien_city.editing.strokes import ROAD, label_of
from alien_city.level.legend import Legend
from alien_city.level.palette import Brush, palette
from alien_city.ui.pictures import Pictures, Pixels
from alien_city.ui.theme import ALARM, CLEAR, GREEN, QUIET, SELECTED, TEXT
from alien_city.ui.widgets import button, heading, literal, panel, share_of_row, tooltip
from alien_city.view.portraits import piece_portraits
from alien_city.view.sky import Sky

WIDTH_PX = 298
COLUMNS = 4
TILE_PX, GAP_PX, RIM_PX, LABEL_PX = 66, 2, 3, 13
PORTRAIT_PX = 128
SIGNS = {"stop": (fa.ICON_FA_HAND, ALARM), "lights": (fa.ICON_FA_TRAFFIC_LIGHT, GREEN)}
SHORTCUTS = "1234567890"
MODES = (
    (Mode.SELECT, "Select", fa.ICON_FA_ARROW_POINTER, "V", "Inspect, move, copy or turn"),
    (Mode.ERASE, "Erase", fa.ICON_FA_ERASER, "X", "Clear a cell, or drag over many"),
    (Mode.PICK, "Pick", fa.ICON_FA_EYE_DROPPER, "I", "Take up a piece from the map"),
)


class Palette:
    def __init__(self, legend: Legend) -> None:
        self.legend, self.brushes = legend, palette(legend)
        self._portraits: list[Pixels] = []

    @property
    def road(self) -> Brush:
        return next(brush for brush in self.brushes if brush.symbol == ROAD)

    def take_portraits(self, sky: Sky) -> None:
        if not self._portraits:
            pieces = [brush.piece for brush in self.brushes]
            self._portraits = piece_portraits(sky, pieces, self.legend.library, PORTRAIT_PX)

    def lay_out(self, hand: Hand, pictures: Pictures) -> None:
        with panel("Pieces", 0, 0, (WIDTH_PX, 0)):
            width = share_of_row(len(MODES), GAP_PX)
            for mode, label, icon, key, tip in MODES:
                if button(label, icon, key, tip, width, selected=hand.tool == mode):
                    hand.take(mode)
                imgui.same_line(0, GAP_PX)
            imgui.new_line()
            for group, members in groupby(enumerate(self.brushes), lambda pair: pair[1].group):
                heading(f"{group.title()}s")
                for place, (number, brush) in enumerate(members):
                    if place % COLUMNS:
                        imgui.same_line(0, GAP_PX)
                    if self._tile(number, hand.tool == brush, pictures):
                        hand.take(brush)

    def _tile(self, number: int, is_held: bool, pictures: Pictures) -> bool:
        brush, corner = self.brushes[number], imgui.get_cursor_screen_pos()
        label = label_of(brush)
        imgui.push_font(None, LABEL_PX)
        lines = label.split(" ", 1) if imgui.calc_text_size(label).x > TILE_PX else [label]
        size = ImVec2(TILE_PX, TILE_PX + len(lines) * LABEL_PX + RIM_PX)
        imgui.push_style_color(imgui.Col_.button, SELECTED if is_held else CLEAR)
        imgui.push_id(number)
        was_clicked = imgui.button(f"##{literal(label)}", size)
        imgui.pop_id()
        imgui.pop_style_color()
        canvas, rim = imgui.get_window_draw_list(), ImVec2(RIM_PX, RIM_PX)
        canvas.push_clip_rect(corner, corner + size, True)
        if self._portraits:
            edges = corner + rim, corner + ImVec2(TILE_PX, TILE_PX) - rim
            texture, white = pictures.texture(self._portraits[number]), imgui.IM_COL32(*[255] * 4)
            canvas.add_image_rounded(texture, *edges, ImVec2(0, 0), ImVec2(1, 1), white, 5)
        for line, words in enumerate(lines):
            indent = max(TILE_PX - imgui.calc_text_size(words).x, 0) / 2
            place = corner + ImVec2(indent, TILE_PX + line * LABEL_PX - 1)
            canvas.add_text(place, imgui.get_color_u32(TEXT if is_held else QUIET), words)
        imgui.pop_font()
        if sign := SIGNS.get(brush.piece.control.rule):  # the real ones are too small to make out
            middle = corner + ImVec2(TILE_PX, TILE_PX) / 2 - imgui.calc_text_size(sign[0]) / 2
            canvas.add_text(middle, imgui.get_color_u32(sign[1]), sign[0])
        canvas.pop_clip_rect()
        tooltip(brush.piece.description or label, SHORTCUTS[number : number + 1])
        return was_clicked
