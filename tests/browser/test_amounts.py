import msgspec

from controller.house import HouseBasics
from dealer_ui.web.replies import Money
from tests.amounts import AWKWARD_CURRENCIES, AWKWARD_LOCALES, amounts_in

WRITE = """async (cases) => {
  const { asMoney, useCurrency } = await import("/static/lib/money.js");
  return cases.map(([money, cents]) => (useCurrency(money), asMoney(cents)));
}"""


def test_the_screen_writes_an_amount_as_the_table_does(screen):
    houses = [
        HouseBasics(currency=code, locale=locale)
        for locale in AWKWARD_LOCALES
        for code in AWKWARD_CURRENCIES
    ]
    cases = [(house, cents) for house in houses for cents in (*amounts_in(house.money), -1_200_00)]
    sent = msgspec.to_builtins([[Money.of(house), cents] for house, cents in cases])
    expected = [house.money.write(cents).replace("-", "\N{MINUS SIGN}") for house, cents in cases]
    assert screen.page.evaluate(WRITE, sent) == expected
