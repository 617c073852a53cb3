"""Stand-ins for pywin32's modules, which install() gives their usual names. This one is win32com."""
