"""Locales and currencies that each write an amount in some way of their own."""

# Chromium has no data for the last four.
AWKWARD_LOCALES = [
    *("en_US", "de_DE", "fr_FR", "de_CH", "en_IN", "ta_IN", "sv_SE", "es_ES", "nl_NL", "bgn"),
    *("he_IL", "ar_EG", "fa_IR", "is_IS", "ka_GE", "hy_AM", "mk_MK"),
]
AWKWARD_CURRENCIES = ["USD", "EUR", "KWD", "CHF", "ILS", "EGP", "PKR", "RSD", "XOF", "JPY", "chips"]


def amounts_in(money):
    return [100, 1_200_00, 12_345_678_00, *([5, 750, 123_456_50] if money.has_minor_units else [])]
