"""Spreadsheets for the tests, from rows of text with commas."""

import io
import warnings
import zipfile

from python_calamine import CalamineWorkbook
from xlsxwriter import Workbook

_ODS = """<?xml version="1.0" encoding="UTF-8"?>
<office:document-content xmlns:office="urn:oasis:names:tc:opendocument:xmlns:office:1.0"
 xmlns:table="urn:oasis:names:tc:opendocument:xmlns:table:1.0"
 xmlns:text="urn:oasis:names:tc:opendocument:xmlns:text:1.0">
<office:body><office:spreadsheet><table:table table:name="Lapa1">{}</table:table>
</office:spreadsheet></office:body></office:document-content>"""


def xlsx(*sheets, far_cell=None):
    with Workbook(file := io.BytesIO(), {"in_memory": True, "strings_to_numbers": True}) as book:
        for text in sheets:
            sheet = book.add_worksheet()
            for down, row in enumerate(text.splitlines()):
                sheet.write_row(down, 0, row.split(","))
        if far_cell:
            sheet.write(*far_cell, "x")
    return file.getvalue()


def ods(text, repeated=1):
    def cell(value):
        is_number = value.lstrip("-").isdigit()
        kind = f'"float" office:value="{value}"' if is_number else '"string"'
        inside = f"<text:p>{value}</text:p>"
        return f"<table:table-cell office:value-type={kind}>{inside}</table:table-cell>"

    rows = "".join(
        f'<table:table-row table:number-rows-repeated="{repeated}">'
        f"{''.join(map(cell, row.split(',')))}</table:table-row>"
        for row in text.splitlines()
    )
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr("content.xml", _ODS.format(rows))
    return file.getvalue()


def sheets_of(data):
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    # The library warns of a default about merged cells, which these have none of.
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
        return {name: book.get_sheet_by_name(name).to_python() for name in book.sheet_names}
