"""What the browser tests share."""

from playwright.sync_api import expect

from tests.live_site import PROJECT

expect.set_options(timeout=60_000)


def sign_in(page, name, site):
    page.goto("/")
    page.get_by_label("Username").fill(name)
    page.get_by_label("Password").fill(site.passwords[name])
    page.get_by_role("button", name="Sign in").click()
    page.wait_for_url("/courses/node/")


def write_code(page, source):
    page.locator(".cm-content").last.click()
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.insert_text(source)


def errors_on(page):
    """A list that gathers the page's uncaught errors and all that it writes to the console, CSP reports included."""
    errors = []
    page.on("pageerror", lambda error: errors.append(error.stack))
    page.on("console", lambda entry: errors.append(entry.text))
    return errors


def page_faults(page):
    """What axe finds, and whether the page scrolls sideways."""
    page.evaluate((PROJECT / "node_modules/axe-core/axe.min.js").read_text())
    violations = page.evaluate("axe.run({preload: false}).then((found) => found.violations)")
    too_wide = page.evaluate("document.documentElement.scrollWidth > innerWidth")
    return [(each["id"], each["nodes"][0]["html"]) for each in violations] + ["too wide"] * too_wide
