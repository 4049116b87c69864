"""Writes a designer's workbook as .ods, for LibreOffice."""

import io
import zipfile
from xml.sax.saxutils import escape, quoteattr

from engine.tables.cells import guarded
from engine.tables.drafts import Draft
from games.workbook.starter.layout import LAST_ROW, WIDEST, Column, Menu, StarterTab, pages_of
from games.workbook.starter.notes import ABOUT

MEDIA_TYPE = "application/vnd.oasis.opendocument.spreadsheet"
_ODF = "urn:oasis:names:tc:opendocument:xmlns"
_SPACES = {name: f"{_ODF}:{name}:1.0" for name in ("office", "style", "text", "table", "config", "manifest")} | {
    "number": f"{_ODF}:datastyle:1.0",
    "fo": f"{_ODF}:xsl-fo-compatible:1.0",
    "svg": f"{_ODF}:svg-compatible:1.0",
    "of": f"{_ODF}:of:1.2",
    "ooo": "http://openoffice.org/2004/office",
}
_ABOUT_WIDTHS = (18, 105)
_WRAPPED = '<style:table-cell-properties fo:wrap-option="wrap" style:vertical-align="top"/>'
_STYLES = f"""
<number:text-style style:name="as-typed"><number:text-content/></number:text-style>
<style:style style:name="text" style:family="table-cell" style:data-style-name="as-typed">{_WRAPPED}</style:style>
<style:style style:name="figure" style:family="table-cell">{_WRAPPED}</style:style>
<style:style style:name="bold" style:family="table-cell"><style:text-properties fo:font-weight="bold"/></style:style>
<style:style style:name="heading" style:family="table-cell">
<style:table-cell-properties fo:background-color="#e8dab4"/><style:text-properties fo:font-weight="bold"/></style:style>
"""


def as_ods(draft: Draft) -> bytes:
    pages = pages_of(draft)
    menus = [menu for page in pages for menu in (*(each.menu for each in page.columns), *page.value_menus.values())]
    names = {menu: f"menu{number}" for number, menu in enumerate(dict.fromkeys(filter(None, menus)))}
    widths = "".join(
        f'<style:style style:name="w{width}" style:family="table-column">'
        f'<style:table-column-properties style:column-width="{2 * width}mm"/></style:style>'
        for width in (*range(1, WIDEST + 1), _ABOUT_WIDTHS[1])
    )
    content = (
        f"<office:automatic-styles>{_STYLES}{widths}</office:automatic-styles><office:body><office:spreadsheet>"
        f"<table:content-validations>{''.join(map(_validation, names, names.values()))}</table:content-validations>"
        f"{_about()}{''.join(_table(page, names) for page in pages)}</office:spreadsheet></office:body>"
    )
    parts = {
        "content.xml": _document("office:document-content", content),
        "settings.xml": _document("office:document-settings", _frozen_headings(pages)),
    }
    listed = "".join(
        f'<manifest:file-entry manifest:full-path="{path}" manifest:media-type="{kind}"/>'
        for path, kind in {"/": MEDIA_TYPE, **dict.fromkeys(parts, "text/xml")}.items()
    )
    with zipfile.ZipFile(stream := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        # The format wants this first, and not compressed.
        archive.writestr("mimetype", MEDIA_TYPE, zipfile.ZIP_STORED)
        for path, text in (parts | {"META-INF/manifest.xml": _document("manifest:manifest", listed)}).items():
            archive.writestr(path, text)
    return stream.getvalue()


def _document(root: str, body: str) -> str:
    spaces = " ".join(f'xmlns:{name}="{space}"' for name, space in _SPACES.items())
    version = f'{root.partition(":")[0]}:version="1.2"'
    return f'<?xml version="1.0" encoding="UTF-8"?><{root} {spaces} {version}>{body}</{root}>'


def _paragraphs(text: str) -> str:
    return "".join(f"<text:p>{escape(line)}</text:p>" for line in text.splitlines())


def _cell(text: str, style: str, menu: str = "", note: str = "") -> str:
    marks = f'table:style-name="{style}"' + f' table:content-validation-name="{menu}"' * bool(menu)
    if style == "figure" and text.isdecimal():
        marks += f' office:value-type="float" office:value="{int(text)}"'
    elif text:
        marks += ' office:value-type="string"'
    noted = f'<office:annotation svg:width="9cm" svg:height="3cm">{_paragraphs(note)}</office:annotation>' * bool(note)
    return f"<table:table-cell {marks}>{noted}{_paragraphs(guarded(text))}</table:table-cell>"


def _row(cells: list[str], times: int = 1) -> str:
    return f'<table:table-row table:number-rows-repeated="{times}">{"".join(cells)}</table:table-row>'


def _style(column: Column) -> str:
    return "text" if column.is_text else "figure"


def _about() -> str:
    columns = "".join(f'<table:table-column table:style-name="w{width}"/>' for width in _ABOUT_WIDTHS)
    rows = "".join(_row([_cell(label, "bold"), _cell(words, "text")]) for label, words in ABOUT)
    return f'<table:table table:name="about">{columns}{rows}</table:table>'


def _table(page: StarterTab, names: dict[Menu, str]) -> str:
    def cells(texts: list[str], position: int) -> list[str]:
        menus = [column.menu for column in page.columns]
        menus[1] = page.value_menus.get(position, menus[1])
        return [
            _cell(text, _style(column), names[menu] if menu else "")
            for text, column, menu in zip(texts, page.columns, menus, strict=True)
        ]

    columns = "".join(
        f'<table:table-column table:style-name="w{each.width}" table:default-cell-style-name="{_style(each)}"/>'
        for each in page.columns
    )
    rows = [_row([_cell(column.name, "heading", note=column.note) for column in page.columns])]
    rows += [_row(cells(texts, position)) for position, texts in enumerate(page.rows, start=2)]
    rows.append(_row(cells([""] * len(page.columns), 0), max(1, LAST_ROW - len(rows))))
    return f'<table:table table:name="{page.name}">{columns}{"".join(rows)}</table:table>'


def _validation(menu: Menu, name: str) -> str:
    among = f"[${menu.keys_of}.$A$2:.$A${LAST_ROW}]" if menu.keys_of else ";".join(f'"{w}"' for w in menu.words)
    condition = f"table:condition={quoteattr(f'of:cell-content-is-in-list({among})')}" * bool(among)
    hint = f'<table:help-message table:display="true">{_paragraphs(menu.hint)}</table:help-message>' * bool(menu.hint)
    refusal = _paragraphs(f"Choose one of: {', '.join(menu.words)}.") * menu.closed
    return (
        f'<table:content-validation table:name="{name}" {condition} table:allow-empty-cell="true" '
        f'table:display-list="unsorted">{hint}<table:error-message table:message-type="stop" '
        f'table:display="{str(menu.closed).lower()}">{refusal}</table:error-message></table:content-validation>'
    )


def _frozen_headings(pages: list[StarterTab]) -> str:
    frozen = "".join(
        f'<config:config-item config:name="{name}" config:type="{kind}">{value}</config:config-item>'
        for name, kind, value in (
            ("VerticalSplitMode", "short", 2),
            ("VerticalSplitPosition", "int", 1),
            ("ActiveSplitRange", "short", 2),
            ("PositionBottom", "int", 1),
        )
    )
    entry = "config:config-item-map-entry"
    tables = "".join(f'<{entry} config:name="{page.name}">{frozen}</{entry}>' for page in pages)
    return (
        '<office:settings><config:config-item-set config:name="ooo:view-settings">'
        f'<config:config-item-map-indexed config:name="Views"><{entry}>'
        '<config:config-item config:name="ViewId" config:type="string">view1</config:config-item>'
        f'<config:config-item-map-named config:name="Tables">{tables}</config:config-item-map-named>'
        f"</{entry}></config:config-item-map-indexed></config:config-item-set></office:settings>"
    )
