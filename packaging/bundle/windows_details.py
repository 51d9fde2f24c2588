"""Windows shows these on the Details page of a program's properties."""

from PyInstaller.utils.win32 import versioninfo

from bootstrap.checkout import COPYRIGHT, VERSION

_BRITISH_ENGLISH, _UNICODE = 0x0809, 1200


def version_details(name: str) -> object:
    numbers = (*map(int, VERSION.split(".")), 0)
    details = {
        "FileDescription": "Fisher Lab",
        "FileVersion": VERSION,
        "LegalCopyright": COPYRIGHT,
        "OriginalFilename": f"{name}.exe",
        "ProductName": "Fisher Lab",
        "ProductVersion": VERSION,
    }
    rows = [versioninfo.StringStruct(*detail) for detail in details.items()]
    return versioninfo.VSVersionInfo(
        versioninfo.FixedFileInfo(filevers=numbers, prodvers=numbers),
        [
            versioninfo.StringFileInfo([versioninfo.StringTable(f"{_BRITISH_ENGLISH:04X}{_UNICODE:04X}", rows)]),
            versioninfo.VarFileInfo([versioninfo.VarStruct("Translation", [_BRITISH_ENGLISH, _UNICODE])]),
        ],
    )
