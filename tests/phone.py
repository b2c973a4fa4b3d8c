"""Whether a page that Brushprint wrote can be read on a small phone."""

WIDTH = 340


def assert_fits_a_phone(browser, html):
    """Only a table that is marked as wide may scroll sideways, and then by itself."""
    page = browser.new_page(viewport={"width": WIDTH, "height": 700})
    page.set_content(html)
    page.evaluate("document.querySelectorAll('details').forEach((each) => each.open = true)")
    assert page.evaluate("document.documentElement.scrollWidth") == WIDTH
    page.close()
