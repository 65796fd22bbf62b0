"""Every benchmark of speed that needs no outside data, or those that are named. From the project's root:

xvfb-run -s "-noreset -screen 0 1366x768x24" .venv/bin/python -m tests.benchmarks [NAME…]
"""

import compileall
import subprocess
import sys

compileall.compile_dir("medeval_gui", quiet=1)  # as an installed copy is, and the peers are
SPEED = (
    "peers",
    "window_speed",
    "weighted_drag",
    "start_speed",
    "table_scale",
    "formats",
    "hospital_speed",
    "step_scale",
    "monitoring_speed",
    "reader_speed",
    "class_speed",
)
for name in sys.argv[1:] or SPEED:
    print(f"== {name}", flush=True)
    subprocess.run([sys.executable, "-m", f"tests.benchmarks.{name}"], check=True)
