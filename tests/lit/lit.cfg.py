"""Data-file tests: each file's RUN lines drive wavefuzz, and FileCheck reads the output."""

import os
import shutil

import lit.formats

config.name = "wavefuzz"
config.test_format = lit.formats.ShTest(execute_external=True)
config.suffixes = [".ll", ".s", ".mir", ".test"]
config.excludes = ["Inputs"]
config.test_source_root = os.path.dirname(__file__)

config.environment["PATH"] = os.pathsep.join([config.program_folder, config.llvm_tools, os.environ["PATH"]])
config.environment["XDG_STATE_HOME"] = os.path.join(config.test_exec_root, "state")
config.substitutions.append(("%exits", os.path.join(config.test_source_root, "exits.sh")))
config.substitutions.append(("%during", os.path.join(config.test_source_root, "during.sh")))
config.substitutions.append(("%root", os.path.dirname(os.path.dirname(config.test_source_root))))

for release in (7, 9, 10, 16, 22, 23, 24):
    if shutil.which(f"llc-{release}"):
        config.available_features.add(f"llvm-{release}")
    elif os.environ.get("CI"):
        lit_config.fatal(f"llc-{release} is not on PATH, and no test may skip in CI")
    else:
        lit_config.note(f"llc-{release} is not on PATH: the tests that need it are skipped")
