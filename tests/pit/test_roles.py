import psycopg
import pytest

from tests.cli import refusal
from tests.pit.pit import rows_of, tamper
from tests.postgres import sql

APPEND = f"INSERT INTO pit.journal VALUES ({', '.join(['%s'] * 12)})"


def enrol(pit, role, *options, url=None):
    """Roles belong to the whole server, which the tests share."""
    return pit.run("enrol", f"{pit.database}_{role}", *options, url=url)


def denied(url, statement, values=None):
    with pytest.raises(psycopg.errors.InsufficientPrivilege):
        sql(url, statement, values)


def test_a_tables_role_appends_its_own_rows_and_does_nothing_else(pit):
    mine, theirs = pit.table("Table 1", rounds=1), pit.table("Table 2", rounds=1)
    url = enrol(pit, "one")
    pit.sync(mine, url)
    pit.sync(theirs, enrol(pit, "two"))
    before = pit.report()

    theirs.bet(1, 10)
    other = theirs.state.table_id
    denied(url, APPEND, [other, *rows_of(theirs.folder)[-1]])
    denied(url, APPEND, ["0" * 12, *rows_of(theirs.folder)[0]])
    denied(url, "SELECT pit.rows_of(%s, 0, 10)", [other])
    denied(url, "SELECT pit.raise_alarm(%s, 'Mistaken')", [other])
    denied(url, "SELECT pit.check_in(%s, '{}', 0, true)", [other])
    for table in ("journal", "takings", "tables", "roles", "managers"):
        for statement in ("SELECT FROM", "DELETE FROM", "TRUNCATE", "DROP TABLE"):
            denied(url, f"{statement} pit.{table}")
    denied(url, "UPDATE pit.journal SET actor = 'Dealer 2'")
    denied(url, "UPDATE pit.own_tables SET name = 'Table 3'")
    with pytest.raises(psycopg.errors.CheckViolation, match="gap"):
        sql(url, APPEND, [mine.state.table_id, *rows_of(mine.folder)[-1]._replace(seq=500)])

    assert pit.has_all_of(mine)
    assert pit.report() == before


def test_not_even_the_owner_changes_a_row_by_accident(pit):
    pit.sync(pit.table())
    for statement in ("UPDATE pit.journal SET at = ''", "DELETE FROM pit.journal"):
        denied(pit.url, statement)


def test_a_role_that_comes_with_another_journal_raises_its_tables_alarm(pit):
    first, wiped, url = pit.table("Table 1"), pit.table("Wiped"), enrol(pit, "one")
    pit.sync(first, url)
    assert "came with the journal" in refusal("pit", "sync", "--data", wiped.folder, "--db", url)
    [line] = pit.report()["tables"]
    assert wiped.state.table_id in line["alarm"]["cause"]


def test_an_emptied_journal_is_known_by_its_role(pit):
    emptied, other, url = pit.table("Table 1"), pit.table("Table 2"), enrol(pit, "one")
    pit.sync(emptied, url)
    pit.sync(other)
    emptied.table.close()
    tamper(emptied.folder, "DELETE FROM journal")
    assert "lacks the first row" in refusal("pit", "sync", "--data", emptied.folder, "--db", url)
    assert [bool(line["alarm"]) for line in pit.report()["tables"]] == [True, False]


def test_only_the_owner_gives_a_known_table_to_a_role_and_a_new_password_ends_the_old(pit):
    dealer = pit.table()
    pit.sync(dealer)
    sync, old = ["pit", "sync", "--data", dealer.folder, "--db"], enrol(pit, "one")
    assert f"--table {dealer.state.table_id}" in refusal(*sync, old)
    new = enrol(pit, "one", "--table", dealer.state.table_id)
    assert "authentication failed" in refusal(*sync, old)
    dealer.bet(1, 10)
    assert "Sent 1 rows" in pit.sync(dealer, new)


def test_a_watcher_only_reads(pit):
    dealer, url = pit.table(rounds=2), enrol(pit, "page", "--watcher")
    pit.sync(dealer)
    assert pit.report(url=url) == pit.report()
    assert "permission denied" in refusal("pit", "sync", "--data", dealer.folder, "--db", url)
    denied(url, "DELETE FROM pit.takings")
    denied(url, "INSERT INTO pit.managers VALUES ('Manager 2', '')")


def test_a_plain_owner_runs_the_pit_and_a_stranger_cannot(pit, server):
    owner, stranger = f"{pit.database}_owner", f"{pit.database}_stranger"
    for role in (owner, stranger):
        sql(pit.url, f"CREATE ROLE {role} LOGIN PASSWORD 'sesame'")
    database, dealer = server.new_database(f"OWNER {owner}"), pit.table(rounds=1)
    owners, strangers = (server.url(database, role, "sesame") for role in (owner, stranger))
    sync = ["pit", "sync", "--data", dealer.folder, "--db", strangers]

    assert "may not set one up" in refusal(*sync)
    pit.sync(dealer, owners)
    assert pit.report(url=owners)["totals"][0]["rounds"] == 1
    assert "is not enrolled" in refusal(*sync)
    assert "CREATEROLE" in refusal("pit", "enrol", "table_1", "--db", owners)
    sql(pit.url, f"ALTER ROLE {owner} CREATEROLE")
    pit.sync(pit.table("Table 2"), enrol(pit, "two", url=owners))
    assert len(pit.report(url=owners)["tables"]) == 2


def test_enrolling_leaves_other_roles_alone(pit):
    def refused(*arguments):
        return refusal("pit", "enrol", *arguments, "--db", pit.url)

    assert "not this pit's" in refused("postgres")
    assert "lower-case" in refused('Table "1"')
    assert "no table 'abc'" in refused("table_1", "--table", "abc")
    enrol(pit, "one")
    assert "a table's role" in refused(f"{pit.database}_one", "--watcher")
