"""Installs the add-on from its zip, as a user does, in a Blender whose settings lie in a temporary folder.

Import it before `bpy`. It reads LAMPGRID_ADDON, the zip, and LAMPGRID_PROGRAM.
"""

import importlib
import os
import shutil
import sys
import tempfile
import traceback
from pathlib import Path

FOLDER = Path(tempfile.mkdtemp(prefix="lampgrid-blender-"))
os.environ["BLENDER_USER_RESOURCES"] = str(FOLDER)


def leave(status):
    """Every script ends here, since the `bpy` module can hang while Python shuts down."""
    shutil.rmtree(FOLDER, ignore_errors=True)
    sys.stdout.flush()
    sys.stderr.flush()
    os._exit(status)


def fail(*exception):
    traceback.print_exception(*exception)
    leave(1)


sys.excepthook = fail

import bpy  # noqa: E402

PROGRAM = os.environ["LAMPGRID_PROGRAM"]
MODULE = "bl_ext.user_default.lampgrid"

bpy.ops.extensions.package_install_files(
    filepath=os.environ["LAMPGRID_ADDON"], repo="user_default", enable_on_install=True
)
addon = importlib.import_module(MODULE)


def enable():
    """Factory settings switch it off."""
    if MODULE not in bpy.context.preferences.addons:
        bpy.ops.preferences.addon_enable(module=MODULE)
