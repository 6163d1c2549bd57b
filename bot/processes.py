"""Running one of the bot's modules as a process of its own."""

import os
import subprocess
import sys


def start_module(name: str, *arguments: str) -> subprocess.Popen[bytes]:
    return subprocess.Popen(
        # With -P, a bot.py in the working folder does not stand in for this package.
        [sys.executable, "-P", "-m", name, *arguments],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
        creationflags=getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0),
    )
