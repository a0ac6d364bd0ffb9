"""A full disk, a read-only folder and a damaged database."""

import os
import re
import resource

from desk import DeskTest, answer, edit, enter, named, read, window
from driver import main, wait
from sketch import step

NO_LIMIT = resource.RLIM_INFINITY
# A write past the limit on file sizes then fails, as on a full disk.
SURVIVE_LIMIT = ["env", "--ignore-signal=XFSZ"]
OBEY_PERMISSIONS = ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override"]


class Hardening(DeskTest):
    def fail_to_save(self, wrapper, block, unblock):
        path = self.write("p/a.case.json", named("Mine"))
        before = path.read_bytes()
        app = self.launch(path, wrapper=wrapper)
        edit(app, "Mine")
        draft = wait(self.drafts, "a draft")[0]
        block(app)
        app.press("ctrl+s")
        app.find(re.compile(".*a.case.json.*", re.S), within=window(app, "Could Not Save"))
        self.keep_picture(app, f"{self._testMethodName}-message")
        answer(app, "Could Not Save", "Close")

        # Nor does the tab close on a save that failed.
        enter(app, "• Mine")
        app.press("ctrl+shift+v", "ctrl+w")
        answer(app, "Save Changes?", "Save")
        answer(app, "Could Not Save", "Close")
        enter(app, "• Mine")
        self.assertEqual([each.read_bytes() for each in path.parent.iterdir()], [before])
        self.assertTrue(read(draft)["scriptConfig"]["variables"])

        unblock(app)
        self.assertEqual(len(self.save(app, path)["scriptConfig"]["variables"]), 2)

    def test_a_full_disk(self):
        def limit(size):
            return lambda app: resource.prlimit(app.process.pid, resource.RLIMIT_FSIZE,
                                                (size, NO_LIMIT))

        self.fail_to_save(SURVIVE_LIMIT, limit(300), limit(NO_LIMIT))

    def test_a_read_only_folder(self):
        folder = self.home / "p"
        self.fail_to_save(OBEY_PERMISSIONS if os.geteuid() == 0 else [],
                          lambda app: folder.chmod(0o555), lambda app: folder.chmod(0o755))

    def test_a_damaged_database(self):
        database = self.home / "data/casewright/casewright.db"
        database.parent.mkdir(parents=True)
        database.write_bytes(rubbish := b"This was a database once. " * 400)
        test = named("Mine", step("same", "evaluate_condition", left=1, right=1))
        app = self.launch(self.write("a.case.json", test))
        enter(app, "Mine")
        app.press("F5")
        app.find("Passed")
        app.find(re.compile(".*damaged.*casewright.db.*|.*casewright.db.*damaged.*", re.S))
        self.keep_picture(app, "damaged-database")
        kept = [each for each in database.parent.iterdir() if each.read_bytes() == rubbish]
        self.assertEqual([each != database for each in kept], [True])

        app.press("F5")
        app.gone(re.compile(".*damaged.*", re.S))
        app.find("Passed")
        app.press("ctrl+h")
        app.find(re.compile("Passed · .*"), within=app.find("Past runs"))


if __name__ == "__main__":
    main()
