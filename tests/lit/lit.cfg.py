"""Data-file tests: each file's RUN lines drive wavefuzz, and FileCheck reads the output."""

import os
import shutil
import subprocess

import lit.formats

config.name = "wavefuzz"
config.test_format = lit.formats.ShTest(execute_external=True)
config.suffixes = [".ll", ".s", ".mir", ".test"]
config.excludes = ["Inputs"]
config.test_source_root = os.path.dirname(__file__)

config.environment["PATH"] = os.pathsep.join([config.program_folder, config.llvm_tools, os.environ["PATH"]])
config.environment["XDG_STATE_HOME"] = os.path.join(config.test_exec_root, "state")
config.environment["XDG_CACHE_HOME"] = os.path.join(config.test_exec_root, "cache")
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

cache = os.environ.get("XDG_CACHE_HOME", os.path.expanduser("~/.cache"))
config.environment["MESA_RELEASES"] = os.environ.get("MESA_RELEASES", os.path.join(cache, "mesa-releases"))
for backend in ("aco-22", "aco-26"):
    shader = os.path.join(config.test_source_root, "cli", "Inputs", "add.ll")
    trial = subprocess.run(["wavefuzz", "compile", shader, "--backend", backend], env=config.environment, capture_output=True, text=True)
    if trial.returncode == 0:
        config.available_features.add(backend)
    elif os.environ.get("CI"):
        lit_config.fatal(f"{backend} does not work, and no test may skip in CI: {trial.stderr}")
    else:
        lit_config.note(f"{backend} does not work: the tests that need it are skipped")
