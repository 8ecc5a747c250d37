"""The preview, with a script in the viewer's place."""

import json
import os
import sys
import time
import unittest
from pathlib import Path
from unittest import mock

from installed import MODULE, addon
from stage import Stage, bpy, document_of, light

PATIENCE_SECONDS = 20
VIEWER = """
import json, pathlib, sys, time
here = pathlib.Path(__file__)
here.with_name("draft").write_text(json.dumps(sys.argv[1:]))
here.with_name("draft").rename(here.with_name("arguments"))
time.sleep(60)
"""


def light_names(path):
    return [each["name"] for each in document_of(path)["extensions"]["KHR_lights_punctual"]["lights"]]


@unittest.skipIf(os.name == "nt", "the stand-in is started by its first line")
class Preview(Stage):
    def setUp(self):
        super().setUp()
        self.preferences = bpy.context.preferences.addons[MODULE].preferences
        self.preferences.program = ""
        self.addCleanup(addon.preview.stop_watching)

    def write_viewer(self, name, code):
        program = self.folder / name
        program.write_text(f"#!{sys.executable}\n{code}")
        program.chmod(0o755)
        return str(program)

    def start(self):
        bpy.ops.render.lampgrid_preview()
        process = addon.preview.viewer.process
        self.addCleanup(process.wait)
        self.addCleanup(process.kill)
        return process

    def arguments(self):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not (self.folder / "arguments").exists() and time.monotonic() < deadline:
            time.sleep(0.02)
        return json.loads((self.folder / "arguments").read_text())

    def test_it_follows_each_save_while_the_viewer_runs(self):
        self.preferences.program = self.write_viewer("my viewer; $x", VIEWER)
        light("POINT", "First")
        bpy.ops.wm.save_as_mainfile(filepath=str(self.folder / "-a 'room' $(b).blend"))
        process = self.start()
        command, name, *options = self.arguments()
        file = Path(name)
        self.assertEqual(
            (command, file.name, options), ("view", "-a 'room' $(b).glb", ["--animation", "all", "--indirect"])
        )
        self.assertEqual(light_names(file), ["First"])

        light("POINT", "Second")
        bpy.ops.wm.save_mainfile()
        self.assertEqual(light_names(file), ["First", "Second"])
        self.assertIs(self.start(), process)

        process.kill()
        process.wait()
        light("POINT", "Third")
        bpy.ops.wm.save_mainfile()
        self.assertEqual(light_names(file), ["First", "Second"])

    def test_the_program_is_sought_on_the_path(self):
        with mock.patch.dict(os.environ, PATH=str(self.folder)):
            with self.assertRaisesRegex(RuntimeError, "no lampgrid on the PATH.*preferences"):
                bpy.ops.render.lampgrid_preview()
            self.write_viewer("lampgrid", VIEWER)
            self.start()
        self.assertEqual(self.arguments()[0], "view")

    def test_a_viewer_that_fails_is_quoted(self):
        self.preferences.program = self.write_viewer("lampgrid", "raise SystemExit('error: no device')")
        self.start().wait()
        self.assertTrue(bpy.app.timers.is_registered(addon.preview.watch))
        with mock.patch.object(addon.preview, "tell") as tell:
            self.assertIsNone(addon.preview.watch())
        tell.assert_called_once_with("lampgrid ended with status 1", ["error: no device"])
