"""Get a checkout ready to run, with the standard library alone.

Every script imports this first, so a Python that could not even load the rest is told what is needed.
"""

import platform
import sys
import sysconfig

from bootstrap.supported import why_unsupported

_fault = why_unsupported(sys.version_info[:2], sysconfig.get_platform(), platform.release(), platform.libc_ver()[1])
if _fault:
    sys.exit(_fault)
