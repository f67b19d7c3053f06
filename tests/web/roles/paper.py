from tests.web.roles import STS, page

ROUTES = {"opposition": page(STS)}
