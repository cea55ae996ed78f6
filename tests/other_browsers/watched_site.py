"""The `ripple` command, with a script ahead of each page's own that keeps their errors in localStorage.

WebKit's driver can neither read the console nor run a script before a page loads.
"""

from django.http import HttpResponse

from ripple_site import cli, settings

WATCHER = """
const keepError = (text) => (localStorage.errors = `${localStorage.errors ?? ""}${text}\\n`);
addEventListener("error", ({ message, filename, lineno }) => keepError(`${filename}:${lineno} ${message}`));
addEventListener("unhandledrejection", ({ reason }) => keepError(`${reason} ${reason?.stack}`));
addEventListener("securitypolicyviolation", ({ blockedURI }) => keepError(`blocked ${blockedURI}`));
"""


def add_watcher(get_response):
    def middleware(request):
        if request.path == "/watcher.js":
            return HttpResponse(WATCHER, content_type="text/javascript")
        response = get_response(request)
        response.content = response.content.replace(b"<head>", b'<head><script src="/watcher.js"></script>')
        return response

    return middleware


settings.MIDDLEWARE.append(f"{__name__}.add_watcher")

if __name__ == "__main__":
    cli.main()
