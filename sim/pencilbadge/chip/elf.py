"""Reads a build of CircuitPython that has its symbols."""

import io

from elftools.common.exceptions import ELFError
from elftools.elf.elffile import ELFFile
from elftools.elf.sections import SymbolTableSection


def _functions(elf: ELFFile) -> dict[str, int]:
    """Without the endings that link-time optimisation gives to names."""
    table = elf.get_section_by_name(".symtab")
    symbols = table.iter_symbols() if isinstance(table, SymbolTableSection) else ()
    found: dict[str, int] = {}
    for symbol in sorted(symbols, key=lambda symbol: symbol.name):
        if symbol["st_info"]["type"] == "STT_FUNC":
            name = symbol.name.partition(".")[0]
            found[symbol.name if name in found else name] = symbol["st_value"] & ~1
    return found


def read_elf(data: bytes) -> tuple[list[tuple[int, bytes]], dict[str, int]]:
    """What is loaded at each address, and the address of each function."""
    try:
        elf = ELFFile(io.BytesIO(data))
        loaded = elf.iter_segments("PT_LOAD")
        return [(part["p_paddr"], part.data()) for part in loaded], _functions(elf)
    except ELFError as error:
        raise ValueError from error
