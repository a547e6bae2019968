-- Revision 2: takings by each shift's own gaming day, for any game, in any currency.
-- It only adds, so a table that knows revision 1 goes on forwarding.

ALTER TABLE pit.version ADD revision integer;

-- A table counts each row's rounds and games itself. Null in rows from a table that does not.
ALTER TABLE pit.journal ADD rounds integer, ADD games integer;

ALTER TABLE pit.tables
    ALTER game SET DEFAULT '',
    ADD currency text NOT NULL DEFAULT 'USD' CHECK (currency ~ '^([A-Z]{3}|chips)$'),
    ADD day_starts time NOT NULL DEFAULT '06:00',
    ADD solo boolean NOT NULL DEFAULT false,
    ADD zone_known boolean NOT NULL DEFAULT false;

-- `day` is null until the table has recorded its zone. Reports then go by `shift_opened`.
TRUNCATE pit.takings;
ALTER TABLE pit.takings
    ADD shift_row bigint NOT NULL,
    ADD shift_opened timestamptz NOT NULL,
    ADD day date,
    ADD games bigint NOT NULL,
    ADD cash_out bigint NOT NULL;
CREATE INDEX ON pit.takings (day);

-- Filled from controller/ledger.py. An account that is not here has the meaning of the name ''.
CREATE TABLE pit.accounts (name text PRIMARY KEY, meaning text NOT NULL, in_win boolean NOT NULL);

-- Times are text, with the table's own offset. Cast to timestamp, they give its wall clock.
CREATE TABLE pit.shifts (
    table_id text COLLATE "C",
    first_row bigint,
    boot text NOT NULL,
    day_starts time NOT NULL,
    opened_at text,
    clock_synced boolean NOT NULL,
    day date,
    closed_at text,
    PRIMARY KEY (table_id, first_row)
);

CREATE FUNCTION pit.holds(events text, tag text) RETURNS boolean LANGUAGE sql IMMUTABLE
RETURN strpos(events, '{"type":"' || tag || '"') > 0;

-- jsonb cannot hold a NUL.
CREATE FUNCTION pit.parsed(events text) RETURNS jsonb LANGUAGE sql IMMUTABLE
RETURN replace(events, '\u0000', '\u0020')::jsonb;

-- This and follow_shifts keep the rules of controller/records/reports/shifts.py.
CREATE FUNCTION pit.date_shift(wanted text, opening bigint, at text, synced boolean) RETURNS void
LANGUAGE plpgsql AS $$
DECLARE
    before pit.shifts;
BEGIN
    SELECT * INTO before FROM pit.shifts
    WHERE table_id = wanted AND first_row < opening ORDER BY first_row DESC LIMIT 1;
    IF NOT synced AND before.closed_at::timestamptz > at::timestamptz THEN
        at := before.closed_at;
    END IF;
    UPDATE pit.shifts SET opened_at = at, clock_synced = synced, day = greatest(
        (at::timestamp - day_starts::interval)::date,
        CASE WHEN before.opened_at::timestamptz <= at::timestamptz
            AND right(before.opened_at, 6) <> right(at, 6) THEN before.day END
    )
    WHERE table_id = wanted AND first_row = opening;
    UPDATE pit.shifts SET day = NULL FROM pit.tables
    WHERE table_id = wanted AND first_row = opening AND id = wanted AND NOT zone_known;
END $$;

-- A time in UTC as the table's clock showed it. `zone` is as in controller/journal/zone.py.
CREATE FUNCTION pit.local_time(at text, zone jsonb) RETURNS text LANGUAGE sql STABLE AS $$
    SELECT to_char((at::timestamptz AT TIME ZONE 'UTC') + east, 'YYYY-MM-DD"T"HH24:MI:SS.MS')
        || CASE WHEN east < '0' THEN to_char(-east, '-HH24:MI') ELSE to_char(east, '+HH24:MI') END
    FROM jsonb_array_elements(zone) WITH ORDINALITY AS offsets (it, number),
        make_interval(mins => (it -> 1)::integer) AS east
    WHERE number = 1 OR (it ->> 0)::timestamptz <= at::timestamptz
    ORDER BY number DESC LIMIT 1;
$$;

-- Dates the shifts that a table opened before it recorded its zone.
CREATE FUNCTION pit.learn_zone(wanted text, zone jsonb) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
    shift pit.shifts;
BEGIN
    UPDATE pit.tables SET zone_known = true WHERE id = wanted;
    UPDATE pit.shifts SET closed_at = pit.local_time(closed_at, zone)
    WHERE table_id = wanted AND closed_at IS NOT NULL;
    FOR shift IN SELECT * FROM pit.shifts WHERE table_id = wanted ORDER BY first_row LOOP
        PERFORM pit.date_shift(
            wanted, shift.first_row, pit.local_time(shift.opened_at, zone), shift.clock_synced);
    END LOOP;
    UPDATE pit.takings SET day = shifts.day FROM pit.shifts
    WHERE takings.day IS NULL AND takings.table_id = wanted
        AND (shifts.table_id, first_row) = (wanted, shift_row);
END $$;

CREATE FUNCTION pit.follow_shifts(wanted text, first bigint, last bigint) RETURNS void
LANGUAGE plpgsql SET enable_seqscan = off SET jit = off AS $$
DECLARE
    stepped CONSTANT text := '{"type":"fault_noted","fault":"clock-stepped","present":true';
    entry record;
    house jsonb;
    latest pit.shifts;
BEGIN
    FOR entry IN
        SELECT seq, command_id, at, boot, clock_synced <> 0 AS synced, command, events
        FROM pit.journal
        WHERE table_id = wanted AND seq BETWEEN first AND last
            AND (subject LIKE 'shift:%' OR pit.holds(events, 'house_changed'))
        ORDER BY seq
    LOOP
        IF entry.command_id = 'first zoned row' THEN
            PERFORM pit.learn_zone(wanted, pit.parsed(entry.command) -> 'zone');
        END IF;
        IF pit.holds(entry.events, 'house_changed') THEN
            house := jsonb_path_query_first(
                pit.parsed(entry.events), '$[*] ? (@.type == "house_changed").house');
            UPDATE pit.tables SET day_starts = (house ->> 'day_starts')::time,
                currency = coalesce(house ->> 'currency', 'USD')
            WHERE id = wanted;
        END IF;
        IF pit.holds(entry.events, 'shift_opened') THEN
            INSERT INTO pit.shifts (table_id, first_row, boot, day_starts, clock_synced)
            SELECT id, entry.seq, entry.boot, day_starts, false FROM pit.tables WHERE id = wanted;
            PERFORM pit.date_shift(wanted, entry.seq, entry.at, entry.synced);
            UPDATE pit.tables SET solo = strpos(entry.events, '"solo":true') > 0 WHERE id = wanted;
        ELSIF pit.holds(entry.events, 'shift_closed') THEN
            UPDATE pit.shifts SET closed_at = entry.at
            WHERE table_id = wanted AND closed_at IS NULL;
        ELSIF entry.synced AND strpos(entry.events, stepped) > 0 THEN
            SELECT * INTO latest FROM pit.shifts WHERE table_id = wanted AND closed_at IS NULL;
            IF NOT latest.clock_synced AND latest.boot = entry.boot THEN
                PERFORM pit.date_shift(wanted, latest.first_row, entry.at, true);
                UPDATE pit.takings SET day = shifts.day, shift_opened = opened_at::timestamptz
                FROM pit.shifts
                WHERE (shifts.table_id, first_row) = (wanted, latest.first_row)
                    AND (takings.table_id, shift_row) = (wanted, first_row)
                    AND (takings.day = latest.day OR takings.day IS NULL);
            END IF;
        END IF;
    END LOOP;
END $$;

-- Rows that came with no counts are of journal format 1, whose events these are.
CREATE FUNCTION pit.format_1_rounds(events text) RETURNS integer LANGUAGE sql IMMUTABLE
RETURN pit.holds(events, 'round_finished')::integer + CASE
    WHEN pit.holds(events, 'round_amended') THEN
        (pit.parsed(events) @> '[{"type": "round_amended", "round": {"status": "finished"}}]')::integer
        - (pit.parsed(events) @> '[{"type": "round_amended", "was": {"status": "finished"}}]')::integer
    ELSE 0 END;
CREATE FUNCTION pit.format_1_games(events text) RETURNS integer LANGUAGE sql IMMUTABLE
RETURN pit.holds(events, 'bg_game_paid')::integer;

-- Postings are cut out by their opening text, which is much quicker than parsing every row. Typed
-- text cannot match it, because its quotation marks are escaped.
CREATE FUNCTION pit.add_shift_takings(shift pit.shifts, first bigint, last bigint) RETURNS void
LANGUAGE sql SET enable_seqscan = off SET jit = off AS $$
    WITH entries AS MATERIALIZED (
        SELECT at, coalesce(rounds, pit.format_1_rounds(events)) AS rounds,
            coalesce(games, pit.format_1_games(events)) AS games,
            split_part(split_part(events, '{"type":"posted","transfers":', 2), '}', 1) AS transfers
        FROM pit.journal WHERE table_id = shift.table_id AND seq BETWEEN first AND last
    ), dated AS MATERIALIZED (
        SELECT date_trunc('minute', at::timestamptz) AS minute, rounds, games, transfers
        FROM entries WHERE rounds <> 0 OR games <> 0 OR transfers <> ''
    ), moved AS (
        SELECT minute, transfer ->> 0 AS source, transfer ->> 1 AS target,
            sum((transfer -> 2)::bigint) AS cents
        FROM (SELECT minute, jsonb_array_elements(nullif(transfers, '')::jsonb) FROM dated)
            AS posted (minute, transfer)
        GROUP BY 1, 2, 3
    ), taken (minute, account, cents) AS (
        SELECT minute, source, cents FROM moved UNION ALL SELECT minute, target, -cents FROM moved
    ), moves (minute, rounds, games, meaning, in_win, cents) AS (
        SELECT minute, rounds, games, NULL, false, 0 FROM dated
        UNION ALL
        SELECT minute, 0, 0, coalesce(known.meaning, other.meaning),
            coalesce(known.in_win, other.in_win), cents
        FROM taken JOIN pit.accounts AS other ON other.name = ''
        LEFT JOIN pit.accounts AS known
            ON known.name = coalesce(nullif(left(account, strpos(account, ':')), ''), account)
    )
    INSERT INTO pit.takings (
        table_id, shift_row, shift_opened, day, minute,
        rounds, games, house_win, commission, drop, cash_out, win
    )
    SELECT shift.table_id, shift.first_row, shift.opened_at::timestamptz, shift.day, minute,
        sum(rounds), sum(games),
        coalesce(sum(cents) FILTER (WHERE meaning = 'bets'), 0),
        coalesce(sum(cents) FILTER (WHERE meaning = 'commission'), 0),
        -coalesce(sum(cents) FILTER (WHERE meaning = 'drop'), 0),
        coalesce(sum(cents) FILTER (WHERE meaning = 'cash_out'), 0),
        coalesce(sum(cents) FILTER (WHERE in_win), 0)
    FROM moves GROUP BY minute;
$$;

CREATE FUNCTION pit.book(wanted text, first bigint, last bigint) RETURNS void LANGUAGE sql AS $$
    SELECT pit.follow_shifts(wanted, first, last);
    SELECT pit.add_shift_takings(shift, greatest(first, (shift).first_row), least(last, next_row - 1))
    FROM (
        SELECT shifts AS shift, lead(first_row) OVER (ORDER BY first_row) AS next_row
        FROM pit.shifts WHERE table_id = wanted
    ) AS spans
    WHERE next_row IS NULL OR next_row > first;
$$;

CREATE OR REPLACE FUNCTION pit.add_takings() RETURNS trigger
LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
BEGIN
    PERFORM pit.book(table_id, min(seq), max(seq)) FROM arrived GROUP BY table_id;
    RETURN NULL;
END $$;
DROP FUNCTION pit.out_of;

-- Works all the takings out again from the journals, as the last step of a migration.
CREATE FUNCTION pit.book_again() RETURNS void LANGUAGE sql AS $$
    TRUNCATE pit.takings, pit.shifts;
    UPDATE pit.tables SET zone_known = false;
    SELECT pit.book(table_id, 1, max(seq)) FROM pit.journal GROUP BY table_id;
$$;

REVOKE ALL ON ALL FUNCTIONS IN SCHEMA pit FROM PUBLIC;
