"""Finding a browser: RIPPLE_CHROMIUM, then PATH, then Playwright's own download."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

# Nothing but our own server is ever to be contacted.
QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    # The browser's own toolbar would take a third of each test's time to draw. This flag replaces
    # Playwright's, so from AimEnabled on it repeats that.
    "--disable-features="
    "InitialWebUI,WebUIReloadButton,WebUIOmniboxPopup,WebUIOmniboxAimPopup,PreloadTopChromeWebUI,"
    "SpareRendererForSitePerProcess,"
    "AimEnabled,AvoidUnnecessaryBeforeUnloadCheckSync,AvoidCorsURLLoaderRestartOnRedirect,"
    "DestroyProfileOnBrowserClose,HttpsUpgrades,HttpsFirstBalancedModeAutoEnable,LensOverlay,MediaRouter,"
    "NetworkTimeServiceQuerying,OptimizationHints,PaintHolding,PreconnectToSearch",
]


def launch(playwright, profile=None, **options):
    """Raises Playwright's Error if no browser can be had. With a `profile` folder, gives a context."""
    names = ["chromium", "chromium-browser", "google-chrome"]
    # The shell has no window to draw, and so is much quicker. But it can't install an app.
    on_path = filter(None, map(shutil.which, names if profile else ["chromium-headless-shell", *names]))
    path = os.environ.get("RIPPLE_CHROMIUM") or next(on_path, None)
    if not path and not Path(playwright.chromium.executable_path).exists():
        subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=False)
    if profile:
        return playwright.chromium.launch_persistent_context(
            profile, executable_path=path, args=QUIET, **options
        )
    return playwright.chromium.launch(executable_path=path, args=QUIET)
