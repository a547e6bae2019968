--
-- PostgreSQL database dump
--


-- Dumped from database version 15.18 (Debian 15.18-0+deb12u1)
-- Dumped by pg_dump version 15.18 (Debian 15.18-0+deb12u1)

SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;

--
-- Name: pit; Type: SCHEMA; Schema: -; Owner: -
--

CREATE SCHEMA pit;


SET default_tablespace = '';

SET default_table_access_method = heap;

--
-- Name: shifts; Type: TABLE; Schema: pit; Owner: -
--

CREATE TABLE pit.shifts (
    table_id text NOT NULL COLLATE pg_catalog."C",
    first_row bigint NOT NULL,
    boot text NOT NULL,
    day_starts time without time zone NOT NULL,
    opened_at text,
    clock_synced boolean NOT NULL,
    day date,
    closed_at text
);


--
-- Name: add_shift_takings(pit.shifts, bigint, bigint); Type: FUNCTION; Schema: pit; Owner: -
--

CREATE FUNCTION pit.add_shift_takings(shift pit.shifts, first bigint, last bigint) RETURNS void
    LANGUAGE sql
    SET enable_seqscan TO 'off'
    SET jit TO 'off'
    AS $$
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


--
-- Name: add_takings(); Type: FUNCTION; Schema: pit; Owner: -
--

CREATE FUNCTION pit.add_takings() RETURNS trigger
    LANGUAGE plpgsql SECURITY DEFINER
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $$
BEGIN
    PERFORM pit.book(table_id, min(seq), max(seq)) FROM arrived GROUP BY table_id;
    RETURN NULL;
END $$;


--
-- Name: admit(text, boolean); Type: FUNCTION; Schema: pit; Owner: -
--

CREATE FUNCTION pit.admit(wanted text, is_simulated boolean) RETURNS text
    LANGUAGE plpgsql SECURITY DEFINER
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $_$
DECLARE
    bound text;
BEGIN
    IF pit.caller_is_owner() THEN
        INSERT INTO pit.tables (id, simulated) VALUES (wanted, is_simulated) ON CONFLICT DO NOTHING;
        RETURN wanted;
    END IF;
    SELECT table_id INTO bound FROM pit.roles WHERE role = session_user AND NOT watcher FOR UPDATE;
    IF NOT FOUND THEN
        RAISE insufficient_privilege USING MESSAGE = format('%s is not a table''s role', session_user);
    ELSIF bound IS NOT NULL THEN
        RETURN bound;
    END IF;
    INSERT INTO pit.tables (id, simulated) VALUES (wanted, is_simulated) ON CONFLICT DO NOTHING;
    IF NOT FOUND THEN
        RAISE insufficient_privilege USING MESSAGE = format(
            'table %s is already known, so role %s must be enrolled with --table %1$s',
            wanted, session_user);
    END IF;
    UPDATE pit.roles SET table_id = wanted WHERE role = session_user;
    RETURN wanted;
END $_$;


--
-- Name: book(text, bigint, bigint); Type: FUNCTION; Schema: pit; Owner: -
--

CREATE FUNCTION pit.book(wanted text, first bigint, last bigint) RETURNS void
    LANGUAGE sql
    AS $$
    SELECT pit.follow_shifts(wanted, first, last);
    SELECT pit.add_shift_takings(shift, greatest(first, (shift).first_row), least(last, next_row - 1))
    FROM (
        SELECT shifts AS shift, lead(first_row) OVER (ORDER BY first_row) AS next_row
        FROM pit.shifts WHERE table_id = wanted
    ) AS spans
    WHERE next_row IS NULL OR next_row > first;
$$;


--
-- Name: book_again(); Type: FUNCTION; Schema: pit; Owner: -
--

CREATE FUNCTION pit.book_again() RETURNS void
    LANGUAGE sql
    AS $$
    TRUNCATE pit.takings, pit.shifts;
    UPDATE pit.tables SET zone_known = false;
    SELECT pit.book(table_id, 1, max(seq)) FROM pit.journal GROUP BY table_id;
$$;


--
-- Name: caller_is_owner(); Type: FUNCTION; Schema: pit; Owner: -
--

CREATE FUNCTION pit.caller_is_owner() RETURNS boolean
    LANGUAGE sql STABLE
    RETURN (SELECT pg_has_role(SESSION_USER, pg_namespace.nspowner, 'MEMBER'::text) AS pg_has_role FROM pg_namespace WHERE (pg_namespace.nspname = 'pit'::name));


--
-- Name: check_arrivals(); Type: FUNCTION; Schema: pit; Owner: -
--

CREATE FUNCTION pit.check_arrivals() RETURNS trigger
    LANGUAGE plpgsql SECURITY DEFINER
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $$
DECLARE
    batch record;
BEGIN
    FOR batch IN
        SELECT table_id, min(seq) AS first, max(seq) AS last, count(*) AS rows
        FROM arrived GROUP BY table_id
    LOOP
        PERFORM pit.check_own(batch.table_id);
        IF batch.rows <> batch.last - batch.first + 1 OR batch.first <> 1 AND NOT EXISTS (
            SELECT FROM pit.journal WHERE table_id = batch.table_id AND seq = batch.first - 1
        ) THEN
            RAISE check_violation USING MESSAGE = 'these rows would leave a gap in the journal';
        END IF;
    END LOOP;
    RETURN NULL;
END $$;


--
-- Name: check_in(text, jsonb, bigint, boolean); Type: FUNCTION; Schema: pit; Owner: -
--

CREATE FUNCTION pit.check_in(wanted text, status jsonb, behind bigint, proved boolean) RETURNS void
    LANGUAGE sql SECURITY DEFINER
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $$
    SELECT pit.check_own(wanted);
    UPDATE pit.tables AS known SET
        (name, game, shift_open, dealer, held, dice_alarm, faults) = (
            SELECT coalesce(name, known.name), game, shift_open, dealer, held, dice_alarm,
                array_remove(faults, NULL)
            FROM jsonb_populate_record(NULL::pit.tables, status)
        ),
        rows_behind = behind,
        last_contact = now(),
        alarm_mended = coalesce(alarm_mended, CASE WHEN proved AND alarm IS NOT NULL THEN now() END)
    WHERE id = wanted;
$$;


--
-- Name: check_own(text); Type: FUNCTION; Schema: pit; Owner: -
--

CREATE FUNCTION pit.check_own(wanted text) RETURNS void
    LANGUAGE plpgsql STABLE
    AS $$
BEGIN
    IF NOT EXISTS (SELECT FROM pit.own_tables WHERE id = wanted) THEN
        RAISE insufficient_privilege
            USING MESSAGE = format('role %s may not act for table %s', session_user, wanted);
    END IF;
END $$;


--
-- Name: date_shift(text, bigint, text, boolean); Type: FUNCTION; Schema: pit; Owner: -
--

CREATE FUNCTION pit.date_shift(wanted text, opening bigint, at text, synced boolean) RETURNS void
    LANGUAGE plpgsql
    AS $$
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


--
-- Name: follow_shifts(text, bigint, bigint); Type: FUNCTION; Schema: pit; Owner: -
--

CREATE FUNCTION pit.follow_shifts(wanted text, first bigint, last bigint) RETURNS void
    LANGUAGE plpgsql
    SET enable_seqscan TO 'off'
    SET jit TO 'off'
    AS $_$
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
END $_$;


--
-- Name: holds(text, text); Type: FUNCTION; Schema: pit; Owner: -
--

CREATE FUNCTION pit.holds(events text, tag text) RETURNS boolean
    LANGUAGE sql IMMUTABLE
    RETURN (strpos(events, (('{"type":"'::text || tag) || '"'::text)) > 0);


--
-- Name: format_1_games(text); Type: FUNCTION; Schema: pit; Owner: -
--

CREATE FUNCTION pit.format_1_games(events text) RETURNS integer
    LANGUAGE sql IMMUTABLE
    RETURN (pit.holds(events, 'bg_game_paid'::text))::integer;


--
-- Name: parsed(text); Type: FUNCTION; Schema: pit; Owner: -
--

CREATE FUNCTION pit.parsed(events text) RETURNS jsonb
    LANGUAGE sql IMMUTABLE
    RETURN (replace(events, '\u0000'::text, '\u0020'::text))::jsonb;


--
-- Name: format_1_rounds(text); Type: FUNCTION; Schema: pit; Owner: -
--

CREATE FUNCTION pit.format_1_rounds(events text) RETURNS integer
    LANGUAGE sql IMMUTABLE
    RETURN ((pit.holds(events, 'round_finished'::text))::integer + CASE WHEN pit.holds(events, 'round_amended'::text) THEN (((pit.parsed(events) @> '[{"type": "round_amended", "round": {"status": "finished"}}]'::jsonb))::integer - ((pit.parsed(events) @> '[{"was": {"status": "finished"}, "type": "round_amended"}]'::jsonb))::integer) ELSE 0 END);


--
-- Name: head_of(text); Type: FUNCTION; Schema: pit; Owner: -
--

CREATE FUNCTION pit.head_of(wanted text) RETURNS TABLE(seq bigint, hash text)
    LANGUAGE sql STABLE SECURITY DEFINER
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $$
    SELECT pit.check_own(wanted);
    SELECT seq, hash FROM pit.journal WHERE table_id = wanted ORDER BY seq DESC LIMIT 1;
$$;


--
-- Name: learn_zone(text, jsonb); Type: FUNCTION; Schema: pit; Owner: -
--

CREATE FUNCTION pit.learn_zone(wanted text, zone jsonb) RETURNS void
    LANGUAGE plpgsql
    AS $$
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


--
-- Name: local_time(text, jsonb); Type: FUNCTION; Schema: pit; Owner: -
--

CREATE FUNCTION pit.local_time(at text, zone jsonb) RETURNS text
    LANGUAGE sql STABLE
    AS $$
    SELECT to_char((at::timestamptz AT TIME ZONE 'UTC') + east, 'YYYY-MM-DD"T"HH24:MI:SS.MS')
        || CASE WHEN east < '0' THEN to_char(-east, '-HH24:MI') ELSE to_char(east, '+HH24:MI') END
    FROM jsonb_array_elements(zone) WITH ORDINALITY AS offsets (it, number),
        make_interval(mins => (it -> 1)::integer) AS east
    WHERE number = 1 OR (it ->> 0)::timestamptz <= at::timestamptz
    ORDER BY number DESC LIMIT 1;
$$;


--
-- Name: raise_alarm(text, text); Type: FUNCTION; Schema: pit; Owner: -
--

CREATE FUNCTION pit.raise_alarm(wanted text, cause text) RETURNS void
    LANGUAGE sql SECURITY DEFINER
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $$
    SELECT pit.check_own(wanted);
    UPDATE pit.tables SET last_contact = now() WHERE id = wanted;
    UPDATE pit.tables SET alarm = left(cause, 500), alarm_raised = now(), alarm_mended = NULL
    WHERE id = wanted AND (alarm IS NULL OR alarm_mended IS NOT NULL);
$$;


--
-- Name: refuse_change(); Type: FUNCTION; Schema: pit; Owner: -
--

CREATE FUNCTION pit.refuse_change() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    RAISE insufficient_privilege USING MESSAGE = 'the pit''s journal is append-only';
END $$;


--
-- Name: journal; Type: TABLE; Schema: pit; Owner: -
--

CREATE TABLE pit.journal (
    table_id text NOT NULL COLLATE pg_catalog."C",
    seq bigint NOT NULL,
    command_id text NOT NULL,
    at text NOT NULL,
    boot text NOT NULL,
    clock_synced integer NOT NULL,
    actor text NOT NULL,
    witness text NOT NULL,
    subject text NOT NULL,
    command text NOT NULL,
    events text NOT NULL,
    hash text NOT NULL,
    rounds integer,
    games integer
);


--
-- Name: rows_of(text, bigint, integer); Type: FUNCTION; Schema: pit; Owner: -
--

CREATE FUNCTION pit.rows_of(wanted text, after bigint, most integer) RETURNS SETOF pit.journal
    LANGUAGE sql STABLE SECURITY DEFINER
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $$
    SELECT pit.check_own(wanted);
    SELECT * FROM pit.journal WHERE table_id = wanted AND seq > after ORDER BY seq LIMIT most;
$$;


--
-- Name: accounts; Type: TABLE; Schema: pit; Owner: -
--

CREATE TABLE pit.accounts (
    name text NOT NULL,
    meaning text NOT NULL,
    in_win boolean NOT NULL
);


--
-- Name: managers; Type: TABLE; Schema: pit; Owner: -
--

CREATE TABLE pit.managers (
    name text NOT NULL,
    password_hash text NOT NULL
);


--
-- Name: roles; Type: TABLE; Schema: pit; Owner: -
--

CREATE TABLE pit.roles (
    role name NOT NULL,
    watcher boolean NOT NULL,
    table_id text COLLATE pg_catalog."C"
);


--
-- Name: tables; Type: TABLE; Schema: pit; Owner: -
--

CREATE TABLE pit.tables (
    id text NOT NULL COLLATE pg_catalog."C",
    simulated boolean NOT NULL,
    name text DEFAULT ''::text NOT NULL,
    game text DEFAULT ''::text NOT NULL,
    shift_open boolean DEFAULT false NOT NULL,
    dealer text,
    held text,
    dice_alarm boolean DEFAULT false NOT NULL,
    faults text[] DEFAULT '{}'::text[] NOT NULL,
    rows_behind bigint DEFAULT 0 NOT NULL,
    last_contact timestamp with time zone DEFAULT now() NOT NULL,
    alarm text,
    alarm_raised timestamp with time zone,
    alarm_mended timestamp with time zone,
    currency text DEFAULT 'USD'::text NOT NULL,
    day_starts time without time zone DEFAULT '06:00:00'::time without time zone NOT NULL,
    solo boolean DEFAULT false NOT NULL,
    zone_known boolean DEFAULT false NOT NULL,
    CONSTRAINT short_texts CHECK ((length(concat(name, game, dealer, held, faults, alarm)) <= 8000)),
    CONSTRAINT tables_currency_check CHECK ((currency ~ '^([A-Z]{3}|chips)$'::text)),
    CONSTRAINT tables_id_check CHECK ((id ~ '^[0-9a-f]{12}$'::text))
);


--
-- Name: own_tables; Type: VIEW; Schema: pit; Owner: -
--

CREATE VIEW pit.own_tables WITH (security_barrier='true') AS
 SELECT tables.id,
    tables.name
   FROM pit.tables
  WHERE (( SELECT pit.caller_is_owner() AS caller_is_owner) OR (tables.id = ( SELECT roles.table_id
           FROM pit.roles
          WHERE (roles.role = SESSION_USER))));


--
-- Name: takings; Type: TABLE; Schema: pit; Owner: -
--

CREATE TABLE pit.takings (
    table_id text NOT NULL COLLATE pg_catalog."C",
    minute timestamp with time zone NOT NULL,
    rounds bigint NOT NULL,
    house_win bigint NOT NULL,
    commission bigint NOT NULL,
    drop bigint NOT NULL,
    win bigint NOT NULL,
    shift_row bigint NOT NULL,
    shift_opened timestamp with time zone NOT NULL,
    day date,
    games bigint NOT NULL,
    cash_out bigint NOT NULL
);


--
-- Name: version; Type: TABLE; Schema: pit; Owner: -
--

CREATE TABLE pit.version (
    version integer NOT NULL,
    revision integer
);


--
-- Data for Name: accounts; Type: TABLE DATA; Schema: pit; Owner: -
--

INSERT INTO pit.accounts VALUES ('seat:', 'bets', true);
INSERT INTO pit.accounts VALUES ('player:', 'commission', true);
INSERT INTO pit.accounts VALUES ('written_off', 'written_off', true);
INSERT INTO pit.accounts VALUES ('variance', 'variance', true);
INSERT INTO pit.accounts VALUES ('drop', 'drop', false);
INSERT INTO pit.accounts VALUES ('cash_out', 'cash_out', false);
INSERT INTO pit.accounts VALUES ('tray', 'moved', false);
INSERT INTO pit.accounts VALUES ('cage', 'moved', false);
INSERT INTO pit.accounts VALUES ('owed', 'moved', false);
INSERT INTO pit.accounts VALUES ('', 'bets', true);


--
-- Data for Name: journal; Type: TABLE DATA; Schema: pit; Owner: -
--

INSERT INTO pit.journal VALUES ('c04f20155005', 1, 'first zoned row', '2027-01-02T15:36:12.493+00:00', 'script', 0, '(table)', '', 'shift:0', '{"type":"start","house":{"table_name":"Table 1","house_name":"","logo":"","day_starts":"06:00:00","chips_cents":[50,100,500,2500,10000,50000],"chip_colours":{},"currency":"USD","locale":"en_US","casino":{"points":[{"jump":[3,5],"out":[1,1],"limits":{"min_cents":500,"max_cents":10000,"step_cents":500}},{"jump":[2,1],"out":[1,1],"limits":{"min_cents":500,"max_cents":10000,"step_cents":500}},{"jump":[4,1],"out":[5,2],"limits":{"min_cents":500,"max_cents":10000,"step_cents":500}},{"jump":[10,1],"out":[5,1],"limits":{"min_cents":500,"max_cents":10000,"step_cents":500}},{"jump":[40,1],"out":[9,1],"limits":{"min_cents":500,"max_cents":10000,"step_cents":500}}],"side_bets":{"doubles":{"odds":{"one":[1,1],"two":[3,1],"two_same":[8,1],"three":[20,1],"three_same":[300,1]},"limits":{"min_cents":100,"max_cents":2500,"step_cents":100},"offered":true}},"round_down_to_cents":0,"seats":7,"paid_confirms":false,"leaderboard":true},"backgammon":{"min_stake_cents":100,"max_stake_cents":100000,"options":{"jacoby":false,"beavers":true,"raccoons":false,"automatic_doubles":0,"cube_cap":64,"loss_limit_cents":null,"settlements":false,"match_length":0},"commission_basis_points":500,"commission_cap_cents":null,"smallest_chip_cents":50},"chouette":{"profit_keeps_box":false,"half_the_cubes":false,"no_lone_taker":false,"partners":false}},"simulated":false,"zone":[]}', '[{"type":"table_founded","table_id":"c04f20155005","simulated":false},{"type":"started","next_house":{"table_name":"Table 1","house_name":"","logo":"","day_starts":"06:00:00","chips_cents":[50,100,500,2500,10000,50000],"chip_colours":{},"currency":"USD","locale":"en_US","casino":{"points":[{"jump":[3,5],"out":[1,1],"limits":{"min_cents":500,"max_cents":10000,"step_cents":500}},{"jump":[2,1],"out":[1,1],"limits":{"min_cents":500,"max_cents":10000,"step_cents":500}},{"jump":[4,1],"out":[5,2],"limits":{"min_cents":500,"max_cents":10000,"step_cents":500}},{"jump":[10,1],"out":[5,1],"limits":{"min_cents":500,"max_cents":10000,"step_cents":500}},{"jump":[40,1],"out":[9,1],"limits":{"min_cents":500,"max_cents":10000,"step_cents":500}}],"side_bets":{"doubles":{"odds":{"one":[1,1],"two":[3,1],"two_same":[8,1],"three":[20,1],"three_same":[300,1]},"limits":{"min_cents":100,"max_cents":2500,"step_cents":100},"offered":true}},"round_down_to_cents":0,"seats":7,"paid_confirms":false,"leaderboard":true},"backgammon":{"min_stake_cents":100,"max_stake_cents":100000,"options":{"jacoby":false,"beavers":true,"raccoons":false,"automatic_doubles":0,"cube_cap":64,"loss_limit_cents":null,"settlements":false,"match_length":0},"commission_basis_points":500,"commission_cap_cents":null,"smallest_chip_cents":50},"chouette":{"profit_keeps_box":false,"half_the_cubes":false,"no_lone_taker":false,"partners":false}},"editions":{}},{"type":"house_changed","house":{"table_name":"Table 1","house_name":"","logo":"","day_starts":"06:00:00","chips_cents":[50,100,500,2500,10000,50000],"chip_colours":{},"currency":"USD","locale":"en_US","casino":{"points":[{"jump":[3,5],"out":[1,1],"limits":{"min_cents":500,"max_cents":10000,"step_cents":500}},{"jump":[2,1],"out":[1,1],"limits":{"min_cents":500,"max_cents":10000,"step_cents":500}},{"jump":[4,1],"out":[5,2],"limits":{"min_cents":500,"max_cents":10000,"step_cents":500}},{"jump":[10,1],"out":[5,1],"limits":{"min_cents":500,"max_cents":10000,"step_cents":500}},{"jump":[40,1],"out":[9,1],"limits":{"min_cents":500,"max_cents":10000,"step_cents":500}}],"side_bets":{"doubles":{"odds":{"one":[1,1],"two":[3,1],"two_same":[8,1],"three":[20,1],"three_same":[300,1]},"limits":{"min_cents":100,"max_cents":2500,"step_cents":100},"offered":true}},"round_down_to_cents":0,"seats":7,"paid_confirms":false,"leaderboard":true},"backgammon":{"min_stake_cents":100,"max_stake_cents":100000,"options":{"jacoby":false,"beavers":true,"raccoons":false,"automatic_doubles":0,"cube_cap":64,"loss_limit_cents":null,"settlements":false,"match_length":0},"commission_basis_points":500,"commission_cap_cents":null,"smallest_chip_cents":50},"chouette":{"profit_keeps_box":false,"half_the_cubes":false,"no_lone_taker":false,"partners":false}},"changes":[]}]', '69fa18b5b85bd2f411e34867835d2b2fa901e226586b37679d1a1e93225ed5f3', 0, 0);
INSERT INTO pit.journal VALUES ('c04f20155005', 2, '2e07e2277a124b4c9b2084943aca6826', '2027-01-02T15:36:12.493+00:00', 'script', 0, '(table)', '', 'shift:0', '{"type":"enrol_staff","name":"Supervisor 1","role":"supervisor"}', '[{"type":"staff_enrolled","name":"Supervisor 1","role":"supervisor"}]', '391d8ddff6cc305e32dbd333436c416c0d04c429c12b31ac6a43f7aa52f5e876', 0, 0);
INSERT INTO pit.journal VALUES ('c04f20155005', 3, 'dedfb76d66864772ada699e6e148d588', '2027-01-02T15:36:12.493+00:00', 'script', 0, '(table)', '', 'shift:0', '{"type":"enrol_staff","name":"Dealer 1","role":"dealer"}', '[{"type":"staff_enrolled","name":"Dealer 1","role":"dealer"}]', 'ecc87a0b7d35072934c9ece8eb84da037bb52d0e609fa1bdb4a26bdc1a89d4db', 0, 0);
INSERT INTO pit.journal VALUES ('c04f20155005', 4, 'd9b0983b7638493da6c8b70c57920caf', '2027-01-02T15:36:12.493+00:00', 'script', 0, 'Dealer 1', 'Supervisor 1', 'shift:1', '{"type":"open_shift","count":{"50":100,"100":450,"500":300,"2500":320,"10000":400,"50000":100},"dice_set":"Set A"}', '[{"type":"shift_opened","shift":1,"count":{"50":100,"100":450,"500":300,"2500":320,"10000":400,"50000":100},"solo":false,"counted":true},{"type":"dealer_changed","name":"Dealer 1"},{"type":"dice_changed","dice_set":"Set A"},{"type":"posted","transfers":[["cage","tray",10000000]]}]', '5e9d1541bf84fe4a8570a2e980cf7fe01f907cac8fa4f5c5b0b57c352a357273', 0, 0);
INSERT INTO pit.journal VALUES ('c04f20155005', 5, 'f8fddcf30f7b489284a8d784c9f88be5', '2027-01-02T15:36:12.493+00:00', 'script', 0, 'Dealer 1', '', 'round:1', '{"type":"place_bet","seat":1,"jump_cents":2500,"out_cents":2500,"side_cents":{"doubles":500},"rest_to_follow":false}', '[{"type":"bets_changed","bets":{"1":{"stake_cents":2500,"side_cents":{"doubles":500}}}}]', '03d6b17236a6ab933a186c95bc474a1fabe94d8ad9bb6e42686396d40aef68cb', 0, 0);
INSERT INTO pit.journal VALUES ('c04f20155005', 6, 'c774cab2c3194c3ca341f9ced9e3cc2b', '2027-01-02T15:36:12.493+00:00', 'script', 0, 'Dealer 1', '', 'round:1', '{"type":"place_bet","seat":2,"jump_cents":1000,"out_cents":1000,"side_cents":{"doubles":500},"rest_to_follow":false}', '[{"type":"bets_changed","bets":{"1":{"stake_cents":2500,"side_cents":{"doubles":500}},"2":{"stake_cents":1000,"side_cents":{"doubles":500}}}}]', '7871c5f9b1b4bad7e08cd55e0533e6557a075a3bf883418da8b72d234dd4c950', 0, 0);
INSERT INTO pit.journal VALUES ('c04f20155005', 7, '512bbcd434504bd7a9390f7a95f654c4', '2027-01-02T15:36:12.493+00:00', 'script', 0, 'Dealer 1', '', 'round:1', '{"type":"place_bet","seat":3,"jump_cents":5000,"out_cents":5000,"side_cents":{"doubles":0},"rest_to_follow":false}', '[{"type":"bets_changed","bets":{"1":{"stake_cents":2500,"side_cents":{"doubles":500}},"2":{"stake_cents":1000,"side_cents":{"doubles":500}},"3":{"stake_cents":5000,"side_cents":{}}}}]', '10ecfbfe9189e1068272f303757bd6147f3c5c7ef9de9033924a6afd64559fbc', 0, 0);
INSERT INTO pit.journal VALUES ('c04f20155005', 8, '9caff9644b6d422d89e2ee72130879f2', '2027-01-02T15:36:12.493+00:00', 'script', 0, 'Dealer 1', '', 'round:1', '{"type":"arm_roll"}', '[{"type":"round_began","round":{"number":1,"point":1,"shooter":1,"pay_table":{"jump":[3,5],"out":[1,1],"side_bets":{"doubles":{"one":[1,1],"two":[3,1],"two_same":[8,1],"three":[20,1],"three_same":[300,1]}}},"bets":{"1":{"stake_cents":2500,"side_cents":{"doubles":500}},"2":{"stake_cents":1000,"side_cents":{"doubles":500}},"3":{"stake_cents":5000,"side_cents":{}}},"rolls":[],"results":[],"status":"open","players":{}}},{"type":"roll_armed","roll_id":"953444033c9e"}]', '14a30334913b660fef2c4e2aa4a1f941e458474b254e1aeeb8a47f8dcc6e70a8', 0, 0);
INSERT INTO pit.journal VALUES ('c04f20155005', 9, 'd77b1c78b7b348ec868315f27542936f', '2027-01-02T15:36:12.493+00:00', 'script', 0, 'Dealer 1', '', 'round:1', '{"type":"key_roll","faces":[5,4]}', '[{"type":"dice_accepted","faces":[5,4],"source":"manual","photo":null},{"type":"rolled","faces":[4,5],"results":[{"seat":1,"wager":"jump","cents":1500},{"seat":2,"wager":"jump","cents":600},{"seat":3,"wager":"jump","cents":3000}]},{"type":"posted","transfers":[["tray","seat:1",1500],["tray","seat:2",600],["tray","seat:3",3000]]}]', 'c13a249ffe10e928feb305c1d976499ec670e1344cfd7847425e5be9d3e82155', 0, 0);
INSERT INTO pit.journal VALUES ('c04f20155005', 10, 'c79ab34a1c9347e892986cfbf4c4315c', '2027-01-02T15:36:12.493+00:00', 'script', 0, 'Dealer 1', '', 'round:1', '{"type":"paid","roll_next":true}', '[{"type":"payout_made"},{"type":"roll_armed","roll_id":"5ac8650cc2ca"}]', '6db7815af3c88d76efd8fb22958a10716d160b8cf101680d0795d30532cab863', 0, 0);
INSERT INTO pit.journal VALUES ('c04f20155005', 11, '7808dda44a584be1be1a882fc29f9482', '2027-01-02T15:36:12.493+00:00', 'script', 0, 'Dealer 1', '', 'round:1', '{"type":"key_roll","faces":[5,4]}', '[{"type":"dice_accepted","faces":[5,4],"source":"manual","photo":null},{"type":"rolled","faces":[4,5],"results":[{"seat":1,"wager":"out","cents":2500},{"seat":2,"wager":"out","cents":1000},{"seat":3,"wager":"out","cents":5000},{"seat":1,"wager":"doubles","cents":-500},{"seat":2,"wager":"doubles","cents":-500}]},{"type":"posted","transfers":[["tray","seat:1",2500],["tray","seat:2",1000],["tray","seat:3",5000],["seat:1","tray",500],["seat:2","tray",500]]}]', 'bbf97e724980cb1b6227c30260871cd48b369be276ff34028578e32b15e08c0e', 0, 0);
INSERT INTO pit.journal VALUES ('c04f20155005', 12, 'e48fbbba19de487990d9667d5859ee81', '2027-01-02T15:36:12.493+00:00', 'script', 0, 'Dealer 1', '', 'round:1', '{"type":"paid","roll_next":true}', '[{"type":"payout_made"},{"type":"round_finished","round":{"number":1,"point":1,"shooter":1,"pay_table":{"jump":[3,5],"out":[1,1],"side_bets":{"doubles":{"one":[1,1],"two":[3,1],"two_same":[8,1],"three":[20,1],"three_same":[300,1]}}},"bets":{"1":{"stake_cents":2500,"side_cents":{"doubles":500}},"2":{"stake_cents":1000,"side_cents":{"doubles":500}},"3":{"stake_cents":5000,"side_cents":{}}},"rolls":[[4,5],[4,5]],"results":[{"seat":1,"wager":"jump","cents":1500},{"seat":2,"wager":"jump","cents":600},{"seat":3,"wager":"jump","cents":3000},{"seat":1,"wager":"out","cents":2500},{"seat":2,"wager":"out","cents":1000},{"seat":3,"wager":"out","cents":5000},{"seat":1,"wager":"doubles","cents":-500},{"seat":2,"wager":"doubles","cents":-500}],"status":"finished","players":{}}}]', '8c7c398fa73f551613962344a682957c9ca45b8da2a4b71f7de5561cb2dbd024', 1, 0);
INSERT INTO pit.journal VALUES ('c04f20155005', 13, 'e30391eef55d4d9ea34f90db61704ab0', '2027-01-02T15:37:42.493+00:00', 'script', 0, 'Dealer 1', '', 'round:2', '{"type":"repeat_bets","roll":false}', '[{"type":"bets_changed","bets":{"1":{"stake_cents":2500,"side_cents":{"doubles":500}},"2":{"stake_cents":1000,"side_cents":{"doubles":500}},"3":{"stake_cents":5000,"side_cents":{}}}}]', 'd5fbb8f694685b6c209a341a33e5c44702bf59678d7945e61e976fa502c694fd', 0, 0);
INSERT INTO pit.journal VALUES ('c04f20155005', 14, '19c579b858b44e0eb8af80db965df4a9', '2027-01-02T15:37:42.493+00:00', 'script', 0, 'Dealer 1', '', 'round:2', '{"type":"place_bet","seat":1,"jump_cents":1000,"out_cents":1000,"side_cents":{"doubles":0},"rest_to_follow":false}', '[{"type":"bets_changed","bets":{"1":{"stake_cents":1000,"side_cents":{}},"2":{"stake_cents":1000,"side_cents":{"doubles":500}},"3":{"stake_cents":5000,"side_cents":{}}}}]', '6840f6aca9a3205578f4ab17168c55deb7b03094047926278341cbc99d20ae10', 0, 0);
INSERT INTO pit.journal VALUES ('c04f20155005', 15, '1e56c4741e624e54a56ffbb6f2ee1fb5', '2027-01-02T15:37:42.493+00:00', 'script', 0, 'Dealer 1', '', 'round:2', '{"type":"arm_roll"}', '[{"type":"round_began","round":{"number":2,"point":2,"shooter":1,"pay_table":{"jump":[2,1],"out":[1,1],"side_bets":{"doubles":{"one":[1,1],"two":[3,1],"two_same":[8,1],"three":[20,1],"three_same":[300,1]}}},"bets":{"1":{"stake_cents":1000,"side_cents":{}},"2":{"stake_cents":1000,"side_cents":{"doubles":500}},"3":{"stake_cents":5000,"side_cents":{}}},"rolls":[],"results":[],"status":"open","players":{}}},{"type":"roll_armed","roll_id":"77169b4c4723"}]', 'd1d0cf9c50b30f37bfa82a9db5dd9bf40989d5630ed72ab3d898692a34c8ee46', 0, 0);
INSERT INTO pit.journal VALUES ('c04f20155005', 16, 'b4543de154c940bbbdd709e4f2ee6a7a', '2027-01-02T15:37:42.493+00:00', 'script', 0, 'Dealer 1', '', 'round:2', '{"type":"key_roll","faces":[2,4]}', '[{"type":"dice_accepted","faces":[2,4],"source":"manual","photo":null},{"type":"rolled","faces":[2,4],"results":[{"seat":1,"wager":"jump","cents":-1000},{"seat":2,"wager":"jump","cents":-1000},{"seat":3,"wager":"jump","cents":-5000}]},{"type":"posted","transfers":[["seat:1","tray",1000],["seat:2","tray",1000],["seat:3","tray",5000]]}]', 'b543153faa99c19bcfe7e7b780b61e7cf30fa2d567516ae7f4e1ef6994f22efe', 0, 0);
INSERT INTO pit.journal VALUES ('c04f20155005', 17, 'e38a255aedae4d87aeb1aff4c38d503a', '2027-01-02T15:37:42.493+00:00', 'script', 0, 'Dealer 1', '', 'round:2', '{"type":"paid","roll_next":true}', '[{"type":"payout_made"},{"type":"roll_armed","roll_id":"4db6b608f8e9"}]', '5462505363c5d062d8c188e6620916d6d95abb1e911445d915a220bd5403ef24', 0, 0);
INSERT INTO pit.journal VALUES ('c04f20155005', 18, '8c706a89480c4e7ab469463e3b22351b', '2027-01-02T15:37:42.493+00:00', 'script', 0, 'Dealer 1', '', 'round:2', '{"type":"key_roll","faces":[2,4]}', '[{"type":"dice_accepted","faces":[2,4],"source":"manual","photo":null},{"type":"rolled","faces":[2,4],"results":[{"seat":1,"wager":"out","cents":-1000},{"seat":2,"wager":"out","cents":-1000},{"seat":3,"wager":"out","cents":-5000},{"seat":2,"wager":"doubles","cents":-500}]},{"type":"posted","transfers":[["seat:1","tray",1000],["seat:2","tray",1000],["seat:3","tray",5000],["seat:2","tray",500]]}]', '932cbe56a416c49fc233fa4ecbcbc47a723f76af3ec10d82ed9157dcf0fe1bc5', 0, 0);
INSERT INTO pit.journal VALUES ('c04f20155005', 19, '121bbbbc9ece4bb2ab996bcd9250428f', '2027-01-02T15:37:42.493+00:00', 'script', 0, 'Dealer 1', '', 'round:2', '{"type":"paid","roll_next":true}', '[{"type":"payout_made"},{"type":"round_finished","round":{"number":2,"point":2,"shooter":1,"pay_table":{"jump":[2,1],"out":[1,1],"side_bets":{"doubles":{"one":[1,1],"two":[3,1],"two_same":[8,1],"three":[20,1],"three_same":[300,1]}}},"bets":{"1":{"stake_cents":1000,"side_cents":{}},"2":{"stake_cents":1000,"side_cents":{"doubles":500}},"3":{"stake_cents":5000,"side_cents":{}}},"rolls":[[2,4],[2,4]],"results":[{"seat":1,"wager":"jump","cents":-1000},{"seat":2,"wager":"jump","cents":-1000},{"seat":3,"wager":"jump","cents":-5000},{"seat":1,"wager":"out","cents":-1000},{"seat":2,"wager":"out","cents":-1000},{"seat":3,"wager":"out","cents":-5000},{"seat":2,"wager":"doubles","cents":-500}],"status":"finished","players":{}}}]', '8c2481157ea6adb24c14a55c728075cd1a8761a4cde4481a137477ce46277c22', 1, 0);
INSERT INTO pit.journal VALUES ('c04f20155005', 20, '7e3da4f3f2bf4b04acad21516b679548', '2027-01-02T15:39:12.493+00:00', 'script', 0, 'Dealer 1', '', 'round:3', '{"type":"repeat_bets","roll":false}', '[{"type":"bets_changed","bets":{"1":{"stake_cents":1000,"side_cents":{}},"2":{"stake_cents":1000,"side_cents":{"doubles":500}},"3":{"stake_cents":5000,"side_cents":{}}}}]', 'de75465865362c251f913f06b16bf41d2e2e113f9116fd6acea5f44a912193bf', 0, 0);
INSERT INTO pit.journal VALUES ('c04f20155005', 21, 'b24f851618714a0085fcaf6dd15e3cef', '2027-01-02T15:39:12.493+00:00', 'script', 0, 'Dealer 1', '', 'round:3', '{"type":"place_bet","seat":3,"jump_cents":1000,"out_cents":1000,"side_cents":{"doubles":0},"rest_to_follow":false}', '[{"type":"bets_changed","bets":{"1":{"stake_cents":1000,"side_cents":{}},"2":{"stake_cents":1000,"side_cents":{"doubles":500}},"3":{"stake_cents":1000,"side_cents":{}}}}]', 'f30ecd3f8bd4d766b05b82b8f443926c55508519b1349deca1f0a872f27d11b2', 0, 0);
INSERT INTO pit.journal VALUES ('c04f20155005', 22, '5795a82fc9ca4dd98903e93b3a6456db', '2027-01-02T15:39:12.493+00:00', 'script', 0, 'Dealer 1', '', 'round:3', '{"type":"arm_roll"}', '[{"type":"round_began","round":{"number":3,"point":1,"shooter":2,"pay_table":{"jump":[3,5],"out":[1,1],"side_bets":{"doubles":{"one":[1,1],"two":[3,1],"two_same":[8,1],"three":[20,1],"three_same":[300,1]}}},"bets":{"1":{"stake_cents":1000,"side_cents":{}},"2":{"stake_cents":1000,"side_cents":{"doubles":500}},"3":{"stake_cents":1000,"side_cents":{}}},"rolls":[],"results":[],"status":"open","players":{}}},{"type":"roll_armed","roll_id":"893015b304eb"}]', '0aaac9786d29c2e55915f3e3b5e37e064812e91adcd650dea94ffe5f940eb7e1', 0, 0);
INSERT INTO pit.journal VALUES ('c04f20155005', 23, '3f1f4eeea81f4fdda5999d382a1d8e83', '2027-01-02T15:39:12.493+00:00', 'script', 0, 'Dealer 1', '', 'round:3', '{"type":"key_roll","faces":[3,1]}', '[{"type":"dice_accepted","faces":[3,1],"source":"manual","photo":null},{"type":"rolled","faces":[1,3],"results":[{"seat":1,"wager":"jump","cents":-1000},{"seat":2,"wager":"jump","cents":-1000},{"seat":3,"wager":"jump","cents":-1000}]},{"type":"posted","transfers":[["seat:1","tray",1000],["seat:2","tray",1000],["seat:3","tray",1000]]}]', '8ed2fa3293f2b6700db55ca89028431e90bb390702f5cf4b66add7dfdb8e9304', 0, 0);
INSERT INTO pit.journal VALUES ('c04f20155005', 24, '4402e6c446124489b9dd2ab2d617d35b', '2027-01-02T15:39:12.493+00:00', 'script', 0, 'Dealer 1', '', 'round:3', '{"type":"paid","roll_next":true}', '[{"type":"payout_made"},{"type":"roll_armed","roll_id":"c14c84115978"}]', 'b8e6ada659de20c0447f317b8b1256b7cf75b502537ec6843718cee703dbdc4d', 0, 0);
INSERT INTO pit.journal VALUES ('c04f20155005', 25, '69e51fab0bee404c94c2d18e4c7c65d7', '2027-01-02T15:39:12.493+00:00', 'script', 0, 'Dealer 1', '', 'round:3', '{"type":"key_roll","faces":[2,1]}', '[{"type":"dice_accepted","faces":[2,1],"source":"manual","photo":null},{"type":"rolled","faces":[1,2],"results":[{"seat":1,"wager":"out","cents":-1000},{"seat":2,"wager":"out","cents":-1000},{"seat":3,"wager":"out","cents":-1000},{"seat":2,"wager":"doubles","cents":-500}]},{"type":"posted","transfers":[["seat:1","tray",1000],["seat:2","tray",1000],["seat:3","tray",1000],["seat:2","tray",500]]}]', '2d11609086a00af30a443755477cc020e86a30625b4cde2f97903fbb58adc54e', 0, 0);
INSERT INTO pit.journal VALUES ('c04f20155005', 39, 'b0874c51317944dab7dae226fd487a42', '2027-01-02T15:42:12.493+00:00', 'script', 0, 'Dealer 1', '', 'round:5', '{"type":"key_roll","faces":[4,5]}', '[{"type":"dice_accepted","faces":[4,5],"source":"manual","photo":null},{"type":"rolled","faces":[4,5],"results":[{"seat":1,"wager":"jump","cents":1000},{"seat":2,"wager":"jump","cents":2000},{"seat":3,"wager":"jump","cents":2000}]},{"type":"posted","transfers":[["tray","seat:1",1000],["tray","seat:2",2000],["tray","seat:3",2000]]}]', '54c01000a745391cb60c6f14d419acddc2d0391397e29a3aef665e012057fcaf', 0, 0);
INSERT INTO pit.journal VALUES ('c04f20155005', 26, '76c91de25a3c46bcb62b691164046e8f', '2027-01-02T15:39:12.493+00:00', 'script', 0, 'Dealer 1', '', 'round:3', '{"type":"paid","roll_next":true}', '[{"type":"payout_made"},{"type":"round_finished","round":{"number":3,"point":1,"shooter":2,"pay_table":{"jump":[3,5],"out":[1,1],"side_bets":{"doubles":{"one":[1,1],"two":[3,1],"two_same":[8,1],"three":[20,1],"three_same":[300,1]}}},"bets":{"1":{"stake_cents":1000,"side_cents":{}},"2":{"stake_cents":1000,"side_cents":{"doubles":500}},"3":{"stake_cents":1000,"side_cents":{}}},"rolls":[[1,3],[1,2]],"results":[{"seat":1,"wager":"jump","cents":-1000},{"seat":2,"wager":"jump","cents":-1000},{"seat":3,"wager":"jump","cents":-1000},{"seat":1,"wager":"out","cents":-1000},{"seat":2,"wager":"out","cents":-1000},{"seat":3,"wager":"out","cents":-1000},{"seat":2,"wager":"doubles","cents":-500}],"status":"finished","players":{}}}]', '93fd7aca528ea4fb52fe0b4f0b1db3a85cb080db50498478dba2aabc95b71317', 1, 0);
INSERT INTO pit.journal VALUES ('c04f20155005', 27, 'd0f8f32003824725860073ece56c93b7', '2027-01-02T15:40:42.493+00:00', 'script', 0, 'Dealer 1', '', 'round:4', '{"type":"repeat_bets","roll":false}', '[{"type":"bets_changed","bets":{"1":{"stake_cents":1000,"side_cents":{}},"2":{"stake_cents":1000,"side_cents":{"doubles":500}},"3":{"stake_cents":1000,"side_cents":{}}}}]', '0f59050f8ec30d040009b0c0da22fb67ef135daf4ef81546bd2390c91e2573b3', 0, 0);
INSERT INTO pit.journal VALUES ('c04f20155005', 28, 'fb077b7b74dd4fd985b5d8cd4fcc58e3', '2027-01-02T15:40:42.493+00:00', 'script', 0, 'Dealer 1', '', 'round:4', '{"type":"place_bet","seat":1,"jump_cents":500,"out_cents":500,"side_cents":{"doubles":500},"rest_to_follow":false}', '[{"type":"bets_changed","bets":{"1":{"stake_cents":500,"side_cents":{"doubles":500}},"2":{"stake_cents":1000,"side_cents":{"doubles":500}},"3":{"stake_cents":1000,"side_cents":{}}}}]', '1ea2300bc5627ff050f289c029072403e8d8857c4c863b146e15b17c75cbcda5', 0, 0);
INSERT INTO pit.journal VALUES ('c04f20155005', 29, '9dce10367bf840e2bcc4025cae976212', '2027-01-02T15:40:42.493+00:00', 'script', 0, 'Dealer 1', '', 'shift:1', '{"type":"buy_in","cents":20000}', '[{"type":"bought_in","cents":20000},{"type":"posted","transfers":[["tray","drop",20000]]}]', '9e106a4413ea2cb059df69c752756297971c938587954078ac95b46c0b7064a4', 0, 0);
INSERT INTO pit.journal VALUES ('c04f20155005', 30, '22d2eaff5a4c40bcbb8a09f3ecd7f5a6', '2027-01-02T15:40:42.493+00:00', 'script', 0, 'Dealer 1', '', 'round:4', '{"type":"arm_roll"}', '[{"type":"round_began","round":{"number":4,"point":1,"shooter":3,"pay_table":{"jump":[3,5],"out":[1,1],"side_bets":{"doubles":{"one":[1,1],"two":[3,1],"two_same":[8,1],"three":[20,1],"three_same":[300,1]}}},"bets":{"1":{"stake_cents":500,"side_cents":{"doubles":500}},"2":{"stake_cents":1000,"side_cents":{"doubles":500}},"3":{"stake_cents":1000,"side_cents":{}}},"rolls":[],"results":[],"status":"open","players":{}}},{"type":"roll_armed","roll_id":"85008f3a0d00"}]', 'cbe471602dbc64dfc725c678bf1bb3d00aef5fbd653157edee293f5b91631c01', 0, 0);
INSERT INTO pit.journal VALUES ('c04f20155005', 31, '81d0ba2cce434543b189c24008bc6bc0', '2027-01-02T15:40:42.493+00:00', 'script', 0, 'Dealer 1', '', 'round:4', '{"type":"key_roll","faces":[6,4]}', '[{"type":"dice_accepted","faces":[6,4],"source":"manual","photo":null},{"type":"rolled","faces":[4,6],"results":[{"seat":1,"wager":"jump","cents":300},{"seat":2,"wager":"jump","cents":600},{"seat":3,"wager":"jump","cents":600}]},{"type":"posted","transfers":[["tray","seat:1",300],["tray","seat:2",600],["tray","seat:3",600]]}]', '25e01fb1262f35c4a9114e961a87fcce18048592ea02d2a0116099435571dd9b', 0, 0);
INSERT INTO pit.journal VALUES ('c04f20155005', 32, '1bb692c7271e40dbaa0a2a87ee2faee1', '2027-01-02T15:40:42.493+00:00', 'script', 0, 'Dealer 1', '', 'round:4', '{"type":"paid","roll_next":true}', '[{"type":"payout_made"},{"type":"roll_armed","roll_id":"5c62d0ab3f11"}]', '188135f77e8692d6bbfc2bfc2b910317d3026b1e3083ec80243f121057f0b923', 0, 0);
INSERT INTO pit.journal VALUES ('c04f20155005', 33, 'f47999c9496e4a67ad2c8a097838ce78', '2027-01-02T15:40:42.493+00:00', 'script', 0, 'Dealer 1', '', 'round:4', '{"type":"key_roll","faces":[2,2]}', '[{"type":"dice_accepted","faces":[2,2],"source":"manual","photo":null},{"type":"rolled","faces":[2,2],"results":[]}]', 'a4656bb464c7377ca9394bcd13e5515f9519b42382b4b9ad3c7e6c0d62cf568a', 0, 0);
INSERT INTO pit.journal VALUES ('c04f20155005', 34, 'd0f737a8585f426eb9be680a2a75f5fd', '2027-01-02T15:40:42.493+00:00', 'script', 0, 'Dealer 1', '', 'round:4', '{"type":"key_roll","faces":[5,6]}', '[{"type":"dice_accepted","faces":[5,6],"source":"manual","photo":null},{"type":"rolled","faces":[5,6],"results":[{"seat":1,"wager":"out","cents":500},{"seat":2,"wager":"out","cents":1000},{"seat":3,"wager":"out","cents":1000},{"seat":1,"wager":"doubles","cents":500},{"seat":2,"wager":"doubles","cents":500}]},{"type":"posted","transfers":[["tray","seat:1",500],["tray","seat:2",1000],["tray","seat:3",1000],["tray","seat:1",500],["tray","seat:2",500]]}]', 'c86f8e81be2511d329ebcfce6f3d0743e8326f88aaf7ad1e38f1c692ce3fa29f', 0, 0);
INSERT INTO pit.journal VALUES ('c04f20155005', 35, '877fd5107b1e4c57b2d6e254d6018323', '2027-01-02T15:40:42.493+00:00', 'script', 0, 'Dealer 1', '', 'round:4', '{"type":"paid","roll_next":true}', '[{"type":"payout_made"},{"type":"round_finished","round":{"number":4,"point":1,"shooter":3,"pay_table":{"jump":[3,5],"out":[1,1],"side_bets":{"doubles":{"one":[1,1],"two":[3,1],"two_same":[8,1],"three":[20,1],"three_same":[300,1]}}},"bets":{"1":{"stake_cents":500,"side_cents":{"doubles":500}},"2":{"stake_cents":1000,"side_cents":{"doubles":500}},"3":{"stake_cents":1000,"side_cents":{}}},"rolls":[[4,6],[2,2],[5,6]],"results":[{"seat":1,"wager":"jump","cents":300},{"seat":2,"wager":"jump","cents":600},{"seat":3,"wager":"jump","cents":600},{"seat":1,"wager":"out","cents":500},{"seat":2,"wager":"out","cents":1000},{"seat":3,"wager":"out","cents":1000},{"seat":1,"wager":"doubles","cents":500},{"seat":2,"wager":"doubles","cents":500}],"status":"finished","players":{}}}]', '06189b483424b00d6e32ddc7b54296f1e49322113a0d89b7d2b13c5f6d7efddc', 1, 0);
INSERT INTO pit.journal VALUES ('c04f20155005', 36, 'b658158ce8aa459aa9489c0993c4ac08', '2027-01-02T15:42:12.493+00:00', 'script', 0, 'Dealer 1', '', 'round:5', '{"type":"repeat_bets","roll":false}', '[{"type":"bets_changed","bets":{"1":{"stake_cents":500,"side_cents":{"doubles":500}},"2":{"stake_cents":1000,"side_cents":{"doubles":500}},"3":{"stake_cents":1000,"side_cents":{}}}}]', '2b9a3985e234ca49ce871b64c0f3bde31fa88e68b2b41b361a55736af87106c1', 0, 0);
INSERT INTO pit.journal VALUES ('c04f20155005', 37, '8315e4af1425439d96c8c0b54f1e74da', '2027-01-02T15:42:12.493+00:00', 'script', 0, 'Dealer 1', '', 'round:5', '{"type":"place_bet","seat":3,"jump_cents":1000,"out_cents":1000,"side_cents":{"doubles":0},"rest_to_follow":false}', '[{"type":"bets_changed","bets":{"1":{"stake_cents":500,"side_cents":{"doubles":500}},"2":{"stake_cents":1000,"side_cents":{"doubles":500}},"3":{"stake_cents":1000,"side_cents":{}}}}]', '4df0e3b00fecd1c391cc858f5acd4e9c41cb682c6010bba0b4ee47de6beaa457', 0, 0);
INSERT INTO pit.journal VALUES ('c04f20155005', 38, 'e64727663dce43eca7c2f430b248046e', '2027-01-02T15:42:12.493+00:00', 'script', 0, 'Dealer 1', '', 'round:5', '{"type":"arm_roll"}', '[{"type":"round_began","round":{"number":5,"point":2,"shooter":3,"pay_table":{"jump":[2,1],"out":[1,1],"side_bets":{"doubles":{"one":[1,1],"two":[3,1],"two_same":[8,1],"three":[20,1],"three_same":[300,1]}}},"bets":{"1":{"stake_cents":500,"side_cents":{"doubles":500}},"2":{"stake_cents":1000,"side_cents":{"doubles":500}},"3":{"stake_cents":1000,"side_cents":{}}},"rolls":[],"results":[],"status":"open","players":{}}},{"type":"roll_armed","roll_id":"5ce5c5141879"}]', '8b1a85a06a14a518165b11f3e961b9f9a52efdcd68481c8e0690468cf3a3cda3', 0, 0);
INSERT INTO pit.journal VALUES ('c04f20155005', 40, '37a09491ba3e413daf8c09062fbc0136', '2027-01-02T15:42:12.493+00:00', 'script', 0, 'Dealer 1', '', 'round:5', '{"type":"paid","roll_next":true}', '[{"type":"payout_made"},{"type":"roll_armed","roll_id":"31236d27f367"}]', '5a41d1d474e1c60ab56b2d740f458aa2690d1456ee5e33f3e450fc4cbb738453', 0, 0);
INSERT INTO pit.journal VALUES ('c04f20155005', 41, 'baa8bc26f2004a4cb3626a34d18166a4', '2027-01-02T15:42:12.493+00:00', 'script', 0, 'Dealer 1', '', 'round:5', '{"type":"key_roll","faces":[1,6]}', '[{"type":"dice_accepted","faces":[1,6],"source":"manual","photo":null},{"type":"rolled","faces":[1,6],"results":[{"seat":1,"wager":"out","cents":-500},{"seat":2,"wager":"out","cents":-1000},{"seat":3,"wager":"out","cents":-1000},{"seat":1,"wager":"doubles","cents":-500},{"seat":2,"wager":"doubles","cents":-500}]},{"type":"posted","transfers":[["seat:1","tray",500],["seat:2","tray",1000],["seat:3","tray",1000],["seat:1","tray",500],["seat:2","tray",500]]}]', '8b31f88825fba9e546d07c2db8b2a7c54b267e43efe22603ab3205ba07146a5b', 0, 0);
INSERT INTO pit.journal VALUES ('c04f20155005', 42, '14e3c358ef5d4eddb73b67a0dbcd56af', '2027-01-02T15:42:12.493+00:00', 'script', 0, 'Dealer 1', '', 'round:5', '{"type":"paid","roll_next":true}', '[{"type":"payout_made"},{"type":"round_finished","round":{"number":5,"point":2,"shooter":3,"pay_table":{"jump":[2,1],"out":[1,1],"side_bets":{"doubles":{"one":[1,1],"two":[3,1],"two_same":[8,1],"three":[20,1],"three_same":[300,1]}}},"bets":{"1":{"stake_cents":500,"side_cents":{"doubles":500}},"2":{"stake_cents":1000,"side_cents":{"doubles":500}},"3":{"stake_cents":1000,"side_cents":{}}},"rolls":[[4,5],[1,6]],"results":[{"seat":1,"wager":"jump","cents":1000},{"seat":2,"wager":"jump","cents":2000},{"seat":3,"wager":"jump","cents":2000},{"seat":1,"wager":"out","cents":-500},{"seat":2,"wager":"out","cents":-1000},{"seat":3,"wager":"out","cents":-1000},{"seat":1,"wager":"doubles","cents":-500},{"seat":2,"wager":"doubles","cents":-500}],"status":"finished","players":{}}}]', '4d5c643221d19b9d2083b0fa71b3a5dc1cf6e363dcd9be53c00558585bb4c6a0', 1, 0);
INSERT INTO pit.journal VALUES ('c04f20155005', 43, '0b9f4e96be1d405883e7831f76bdc4d7', '2027-01-02T15:43:42.493+00:00', 'script', 0, 'Dealer 1', '', 'round:6', '{"type":"repeat_bets","roll":false}', '[{"type":"bets_changed","bets":{"1":{"stake_cents":500,"side_cents":{"doubles":500}},"2":{"stake_cents":1000,"side_cents":{"doubles":500}},"3":{"stake_cents":1000,"side_cents":{}}}}]', 'e3cee49b1919bad862acdecd4e035f1eb04963ffe02b2d6a38c1840c0836fabd', 0, 0);
INSERT INTO pit.journal VALUES ('c04f20155005', 44, 'b1cb4b8ee08344c38d1e318fc0a9c574', '2027-01-02T15:43:42.493+00:00', 'script', 0, 'Dealer 1', '', 'round:6', '{"type":"place_bet","seat":1,"jump_cents":5000,"out_cents":5000,"side_cents":{"doubles":0},"rest_to_follow":false}', '[{"type":"bets_changed","bets":{"1":{"stake_cents":5000,"side_cents":{}},"2":{"stake_cents":1000,"side_cents":{"doubles":500}},"3":{"stake_cents":1000,"side_cents":{}}}}]', '800cae371ab2c57ee501b3659bdca498831a33e178dbee9f9fd6e72ea6e4ccbe', 0, 0);
INSERT INTO pit.journal VALUES ('c04f20155005', 45, '0ab9cf8136724d8db5c6031e971cf832', '2027-01-02T15:43:42.493+00:00', 'script', 0, 'Dealer 1', '', 'shift:1', '{"type":"buy_in","cents":50000}', '[{"type":"bought_in","cents":50000},{"type":"posted","transfers":[["tray","drop",50000]]}]', 'a50adae1fdcfce9094cfb1454ad9369c02889a3061145b97ec8a5c27d1c43c47', 0, 0);
INSERT INTO pit.journal VALUES ('c04f20155005', 46, '8bba7d5fe4344a70a808106680df0902', '2027-01-02T15:43:42.493+00:00', 'script', 0, 'Dealer 1', '', 'round:6', '{"type":"arm_roll"}', '[{"type":"round_began","round":{"number":6,"point":3,"shooter":3,"pay_table":{"jump":[4,1],"out":[5,2],"side_bets":{"doubles":{"one":[1,1],"two":[3,1],"two_same":[8,1],"three":[20,1],"three_same":[300,1]}}},"bets":{"1":{"stake_cents":5000,"side_cents":{}},"2":{"stake_cents":1000,"side_cents":{"doubles":500}},"3":{"stake_cents":1000,"side_cents":{}}},"rolls":[],"results":[],"status":"open","players":{}}},{"type":"roll_armed","roll_id":"3e8ef2a84d45"}]', '38ae9988ab1fda79f60320c8419a492912f8f2830dfc7a2cf967cd0a859f7e49', 0, 0);
INSERT INTO pit.journal VALUES ('c04f20155005', 47, '6927017720794b03a616399a8deab1ac', '2027-01-02T15:43:42.493+00:00', 'script', 0, 'Dealer 1', '', 'round:6', '{"type":"key_roll","faces":[2,2]}', '[{"type":"dice_accepted","faces":[2,2],"source":"manual","photo":null},{"type":"rolled","faces":[2,2],"results":[{"seat":1,"wager":"jump","cents":-5000},{"seat":2,"wager":"jump","cents":-1000},{"seat":3,"wager":"jump","cents":-1000}]},{"type":"posted","transfers":[["seat:1","tray",5000],["seat:2","tray",1000],["seat:3","tray",1000]]}]', 'a169902398bf3390eb166cce4f2f8af69cbfa4b001e5d2db757ba4dd2d1f5a20', 0, 0);
INSERT INTO pit.journal VALUES ('c04f20155005', 48, 'ed3e1590ff324a7484caa890444cbd92', '2027-01-02T15:43:42.493+00:00', 'script', 0, 'Dealer 1', '', 'round:6', '{"type":"paid","roll_next":true}', '[{"type":"payout_made"},{"type":"roll_armed","roll_id":"f29fec5b11d1"}]', '6f7a45254e230f7266242894c70d307bdf6981d2d5cd2643250cb1befad32580', 0, 0);
INSERT INTO pit.journal VALUES ('c04f20155005', 49, 'c69f7f04bf2846359c2aa7099185b3df', '2027-01-02T15:43:42.493+00:00', 'script', 0, 'Dealer 1', '', 'round:6', '{"type":"key_roll","faces":[4,1]}', '[{"type":"dice_accepted","faces":[4,1],"source":"manual","photo":null},{"type":"rolled","faces":[1,4],"results":[]}]', '9c4702a123c971e110973508cfeac20426873083f0d72f629e0a419f9d61c4dd', 0, 0);
INSERT INTO pit.journal VALUES ('c04f20155005', 50, 'cff9e31fe0c248d0be09a663146f04f6', '2027-01-02T15:43:42.493+00:00', 'script', 0, 'Dealer 1', '', 'round:6', '{"type":"key_roll","faces":[5,1]}', '[{"type":"dice_accepted","faces":[5,1],"source":"manual","photo":null},{"type":"rolled","faces":[1,5],"results":[{"seat":1,"wager":"out","cents":-5000},{"seat":2,"wager":"out","cents":-1000},{"seat":3,"wager":"out","cents":-1000},{"seat":2,"wager":"doubles","cents":500}]},{"type":"posted","transfers":[["seat:1","tray",5000],["seat:2","tray",1000],["seat:3","tray",1000],["tray","seat:2",500]]}]', '1bdce4f3a2cab2357acbed63efd71e87be3747c6a74688ede95b7c85bcca2be3', 0, 0);
INSERT INTO pit.journal VALUES ('c04f20155005', 51, '14aab4f05de643fdb616eeb5008052cf', '2027-01-02T15:43:42.493+00:00', 'script', 0, 'Dealer 1', '', 'round:6', '{"type":"paid","roll_next":true}', '[{"type":"payout_made"},{"type":"round_finished","round":{"number":6,"point":3,"shooter":3,"pay_table":{"jump":[4,1],"out":[5,2],"side_bets":{"doubles":{"one":[1,1],"two":[3,1],"two_same":[8,1],"three":[20,1],"three_same":[300,1]}}},"bets":{"1":{"stake_cents":5000,"side_cents":{}},"2":{"stake_cents":1000,"side_cents":{"doubles":500}},"3":{"stake_cents":1000,"side_cents":{}}},"rolls":[[2,2],[1,4],[1,5]],"results":[{"seat":1,"wager":"jump","cents":-5000},{"seat":2,"wager":"jump","cents":-1000},{"seat":3,"wager":"jump","cents":-1000},{"seat":1,"wager":"out","cents":-5000},{"seat":2,"wager":"out","cents":-1000},{"seat":3,"wager":"out","cents":-1000},{"seat":2,"wager":"doubles","cents":500}],"status":"finished","players":{}}}]', '7ca0b47d14b4930f2fde28db027ff09cbeeeeafcbe59b71f22ee393a869bfca6', 1, 0);
INSERT INTO pit.journal VALUES ('c04f20155005', 52, '972ce01eccff4d8194f6d11e4fc4af2b', '2027-01-02T15:45:12.493+00:00', 'script', 0, 'Dealer 1', '', 'shift:1', '{"type":"switch_game","game":"backgammon"}', '[{"type":"game_switched","game":"backgammon"}]', '788a7e2a4d9287157a1a7affc11d86e8498c9dfb8d71e6db526c33091d5a0ea9', 0, 0);
INSERT INTO pit.journal VALUES ('c04f20155005', 53, 'd1ea7d09f1b74ccbbfa4a292d6109586', '2027-01-02T15:45:12.493+00:00', 'script', 0, 'Dealer 1', '', 'sitting:1', '{"type":"bg_open_sitting","stake_cents":10000,"names":["White","Black"],"options":null,"mode":"cube_and_result","clock":null}', '[{"type":"bg_sitting_opened","names":["White","Black"],"terms":{"stake_cents":10000,"options":{"jacoby":false,"beavers":true,"raccoons":false,"automatic_doubles":0,"cube_cap":64,"loss_limit_cents":null,"settlements":false,"match_length":0},"commission_basis_points":500,"commission_cap_cents":null,"smallest_chip_cents":50},"mode":"cube_and_result"}]', '2bf5a0be90039f38ae6c221f0dd618391da3ebb9a4befa13bf4789c01d2852ab', 0, 0);
INSERT INTO pit.journal VALUES ('c04f20155005', 54, 'a9acf849e1fd4137a35bd598066bf7b6', '2027-01-02T15:45:12.493+00:00', 'script', 0, 'Dealer 1', '', 'sitting:1', '{"type":"arm_roll"}', '[{"type":"roll_armed","roll_id":"25e83f342185"}]', 'e0ab1f6bc5ea852cf51ae7a39424d368487a7720aa309aeabbc59f0530993a70', 0, 0);
INSERT INTO pit.journal VALUES ('c04f20155005', 55, '144c3e13a8544847ba1caef72621f949', '2027-01-02T15:45:12.493+00:00', 'script', 0, 'Dealer 1', '', 'sitting:1', '{"type":"key_roll","faces":[3,1]}', '[{"type":"dice_accepted","faces":[3,1],"source":"manual","photo":null},{"type":"bg_game_started","game":1,"crawford":false},{"type":"bg_rolled","player":0,"faces":[3,1]}]', '4020f4d173dc47654d6fcb98d34e2f71628c978604a18c3febf51ba6db64d45e', 0, 0);
INSERT INTO pit.journal VALUES ('c04f20155005', 56, '0f3141a7cb7b444c90d3c6dfa351e7e9', '2027-01-02T15:45:12.493+00:00', 'script', 0, 'Dealer 1', '', 'sitting:1', '{"type":"bg_declare_result","winner":1,"level":"gammon"}', '[{"type":"bg_game_ended","game":1,"result":{"winner":1,"ending":"declared","level":"gammon","cube":1,"multiplier":2,"points":2,"gross_cents":20000,"debit_cents":20000,"commission_cents":1000,"credit_cents":19000,"automatic":false},"reason":""}]', 'e49f07b9e9448cb6c0f5aeb793333e1c116e35a0772dd9aa231bd50b01ce7473', 0, 0);
INSERT INTO pit.journal VALUES ('c04f20155005', 57, '74a58809dd7849ccb64292a71f4a52ff', '2027-01-02T15:45:12.493+00:00', 'script', 0, 'Dealer 1', '', 'sitting:1', '{"type":"bg_confirm_paid"}', '[{"type":"bg_game_paid","game":1,"result":{"winner":1,"ending":"declared","level":"gammon","cube":1,"multiplier":2,"points":2,"gross_cents":20000,"debit_cents":20000,"commission_cents":1000,"credit_cents":19000,"automatic":false}},{"type":"posted","transfers":[["player:0","player:1",19000],["player:0","tray",1000]]}]', '79ba7cbf746af597e85dda127e626aeb189120246a9332e287812221d0430045', 0, 1);
INSERT INTO pit.journal VALUES ('c04f20155005', 58, '6b935f1fcc104eccba0dc300524fbd61', '2027-01-02T15:45:12.493+00:00', 'script', 0, 'Dealer 1', '', 'sitting:1', '{"type":"bg_close_sitting"}', '[{"type":"bg_sitting_closed","net_cents":[-20000,19000]}]', 'bc38c86f47eabfd5537ef29d499cc309b7217b2cd8780cb4833978f70d7eda07', 0, 0);
INSERT INTO pit.journal VALUES ('c04f20155005', 59, 'f3ad0a08894c4b3b83bde9b1fc426a06', '2027-01-02T15:45:12.493+00:00', 'script', 0, 'Dealer 1', '', 'shift:1', '{"type":"switch_game","game":"casino"}', '[{"type":"game_switched","game":"casino"}]', '49c05042a9084f446d6ee73e4f622c9c1d337a6194f8c7c6796b741b5b1e33e7', 0, 0);


--
-- Data for Name: managers; Type: TABLE DATA; Schema: pit; Owner: -
--



--
-- Data for Name: roles; Type: TABLE DATA; Schema: pit; Owner: -
--



--
-- Data for Name: shifts; Type: TABLE DATA; Schema: pit; Owner: -
--

INSERT INTO pit.shifts VALUES ('c04f20155005', 4, 'script', '06:00:00', '2027-01-02T15:36:12.493+00:00', false, '2027-01-02', NULL);


--
-- Data for Name: tables; Type: TABLE DATA; Schema: pit; Owner: -
--

INSERT INTO pit.tables VALUES ('c04f20155005', false, 'Table 1', 'casino', true, 'Dealer 1', NULL, false, '{}', 0, '2027-01-02 15:36:12.57939+00', NULL, NULL, NULL, 'USD', '06:00:00', false, true);


--
-- Data for Name: takings; Type: TABLE DATA; Schema: pit; Owner: -
--

INSERT INTO pit.takings VALUES ('c04f20155005', '2027-01-02 15:43:00+00', 1, 13500, 0, 50000, 13500, 4, '2027-01-02 15:36:12.493+00', '2027-01-02', 0, 0);
INSERT INTO pit.takings VALUES ('c04f20155005', '2027-01-02 15:39:00+00', 1, 6500, 0, 0, 6500, 4, '2027-01-02 15:36:12.493+00', '2027-01-02', 0, 0);
INSERT INTO pit.takings VALUES ('c04f20155005', '2027-01-02 15:36:00+00', 1, -12600, 0, 0, -12600, 4, '2027-01-02 15:36:12.493+00', '2027-01-02', 0, 0);
INSERT INTO pit.takings VALUES ('c04f20155005', '2027-01-02 15:45:00+00', 0, 0, 1000, 0, 1000, 4, '2027-01-02 15:36:12.493+00', '2027-01-02', 1, 0);
INSERT INTO pit.takings VALUES ('c04f20155005', '2027-01-02 15:42:00+00', 1, -1500, 0, 0, -1500, 4, '2027-01-02 15:36:12.493+00', '2027-01-02', 0, 0);
INSERT INTO pit.takings VALUES ('c04f20155005', '2027-01-02 15:40:00+00', 1, -5000, 0, 20000, -5000, 4, '2027-01-02 15:36:12.493+00', '2027-01-02', 0, 0);
INSERT INTO pit.takings VALUES ('c04f20155005', '2027-01-02 15:37:00+00', 1, 14500, 0, 0, 14500, 4, '2027-01-02 15:36:12.493+00', '2027-01-02', 0, 0);


--
-- Data for Name: version; Type: TABLE DATA; Schema: pit; Owner: -
--

INSERT INTO pit.version VALUES (1, 2);


--
-- Name: accounts accounts_pkey; Type: CONSTRAINT; Schema: pit; Owner: -
--

ALTER TABLE ONLY pit.accounts
    ADD CONSTRAINT accounts_pkey PRIMARY KEY (name);


--
-- Name: journal journal_pkey; Type: CONSTRAINT; Schema: pit; Owner: -
--

ALTER TABLE ONLY pit.journal
    ADD CONSTRAINT journal_pkey PRIMARY KEY (table_id, seq);


--
-- Name: managers managers_pkey; Type: CONSTRAINT; Schema: pit; Owner: -
--

ALTER TABLE ONLY pit.managers
    ADD CONSTRAINT managers_pkey PRIMARY KEY (name);


--
-- Name: roles roles_pkey; Type: CONSTRAINT; Schema: pit; Owner: -
--

ALTER TABLE ONLY pit.roles
    ADD CONSTRAINT roles_pkey PRIMARY KEY (role);


--
-- Name: shifts shifts_pkey; Type: CONSTRAINT; Schema: pit; Owner: -
--

ALTER TABLE ONLY pit.shifts
    ADD CONSTRAINT shifts_pkey PRIMARY KEY (table_id, first_row);


--
-- Name: tables tables_pkey; Type: CONSTRAINT; Schema: pit; Owner: -
--

ALTER TABLE ONLY pit.tables
    ADD CONSTRAINT tables_pkey PRIMARY KEY (id);


--
-- Name: takings_day_idx; Type: INDEX; Schema: pit; Owner: -
--

CREATE INDEX takings_day_idx ON pit.takings USING btree (day);


--
-- Name: takings_minute_idx; Type: INDEX; Schema: pit; Owner: -
--

CREATE INDEX takings_minute_idx ON pit.takings USING btree (minute);


--
-- Name: journal append_only; Type: TRIGGER; Schema: pit; Owner: -
--

CREATE TRIGGER append_only BEFORE DELETE OR UPDATE OR TRUNCATE ON pit.journal FOR EACH STATEMENT EXECUTE FUNCTION pit.refuse_change();


--
-- Name: journal step_1_check; Type: TRIGGER; Schema: pit; Owner: -
--

CREATE TRIGGER step_1_check AFTER INSERT ON pit.journal REFERENCING NEW TABLE AS arrived FOR EACH STATEMENT EXECUTE FUNCTION pit.check_arrivals();


--
-- Name: journal step_2_add_up; Type: TRIGGER; Schema: pit; Owner: -
--

CREATE TRIGGER step_2_add_up AFTER INSERT ON pit.journal REFERENCING NEW TABLE AS arrived FOR EACH STATEMENT EXECUTE FUNCTION pit.add_takings();


--
-- Name: roles roles_table_id_fkey; Type: FK CONSTRAINT; Schema: pit; Owner: -
--

ALTER TABLE ONLY pit.roles
    ADD CONSTRAINT roles_table_id_fkey FOREIGN KEY (table_id) REFERENCES pit.tables(id);


--
-- Name: FUNCTION add_shift_takings(shift pit.shifts, first bigint, last bigint); Type: ACL; Schema: pit; Owner: -
--

REVOKE ALL ON FUNCTION pit.add_shift_takings(shift pit.shifts, first bigint, last bigint) FROM PUBLIC;


--
-- Name: FUNCTION add_takings(); Type: ACL; Schema: pit; Owner: -
--

REVOKE ALL ON FUNCTION pit.add_takings() FROM PUBLIC;


--
-- Name: FUNCTION admit(wanted text, is_simulated boolean); Type: ACL; Schema: pit; Owner: -
--

REVOKE ALL ON FUNCTION pit.admit(wanted text, is_simulated boolean) FROM PUBLIC;


--
-- Name: FUNCTION book(wanted text, first bigint, last bigint); Type: ACL; Schema: pit; Owner: -
--

REVOKE ALL ON FUNCTION pit.book(wanted text, first bigint, last bigint) FROM PUBLIC;


--
-- Name: FUNCTION book_again(); Type: ACL; Schema: pit; Owner: -
--

REVOKE ALL ON FUNCTION pit.book_again() FROM PUBLIC;


--
-- Name: FUNCTION caller_is_owner(); Type: ACL; Schema: pit; Owner: -
--

REVOKE ALL ON FUNCTION pit.caller_is_owner() FROM PUBLIC;


--
-- Name: FUNCTION check_arrivals(); Type: ACL; Schema: pit; Owner: -
--

REVOKE ALL ON FUNCTION pit.check_arrivals() FROM PUBLIC;


--
-- Name: FUNCTION check_in(wanted text, status jsonb, behind bigint, proved boolean); Type: ACL; Schema: pit; Owner: -
--

REVOKE ALL ON FUNCTION pit.check_in(wanted text, status jsonb, behind bigint, proved boolean) FROM PUBLIC;


--
-- Name: FUNCTION check_own(wanted text); Type: ACL; Schema: pit; Owner: -
--

REVOKE ALL ON FUNCTION pit.check_own(wanted text) FROM PUBLIC;


--
-- Name: FUNCTION date_shift(wanted text, opening bigint, at text, synced boolean); Type: ACL; Schema: pit; Owner: -
--

REVOKE ALL ON FUNCTION pit.date_shift(wanted text, opening bigint, at text, synced boolean) FROM PUBLIC;


--
-- Name: FUNCTION follow_shifts(wanted text, first bigint, last bigint); Type: ACL; Schema: pit; Owner: -
--

REVOKE ALL ON FUNCTION pit.follow_shifts(wanted text, first bigint, last bigint) FROM PUBLIC;


--
-- Name: FUNCTION holds(events text, tag text); Type: ACL; Schema: pit; Owner: -
--

REVOKE ALL ON FUNCTION pit.holds(events text, tag text) FROM PUBLIC;


--
-- Name: FUNCTION format_1_games(events text); Type: ACL; Schema: pit; Owner: -
--

REVOKE ALL ON FUNCTION pit.format_1_games(events text) FROM PUBLIC;


--
-- Name: FUNCTION parsed(events text); Type: ACL; Schema: pit; Owner: -
--

REVOKE ALL ON FUNCTION pit.parsed(events text) FROM PUBLIC;


--
-- Name: FUNCTION format_1_rounds(events text); Type: ACL; Schema: pit; Owner: -
--

REVOKE ALL ON FUNCTION pit.format_1_rounds(events text) FROM PUBLIC;


--
-- Name: FUNCTION head_of(wanted text); Type: ACL; Schema: pit; Owner: -
--

REVOKE ALL ON FUNCTION pit.head_of(wanted text) FROM PUBLIC;


--
-- Name: FUNCTION learn_zone(wanted text, zone jsonb); Type: ACL; Schema: pit; Owner: -
--

REVOKE ALL ON FUNCTION pit.learn_zone(wanted text, zone jsonb) FROM PUBLIC;


--
-- Name: FUNCTION local_time(at text, zone jsonb); Type: ACL; Schema: pit; Owner: -
--

REVOKE ALL ON FUNCTION pit.local_time(at text, zone jsonb) FROM PUBLIC;


--
-- Name: FUNCTION raise_alarm(wanted text, cause text); Type: ACL; Schema: pit; Owner: -
--

REVOKE ALL ON FUNCTION pit.raise_alarm(wanted text, cause text) FROM PUBLIC;


--
-- Name: FUNCTION refuse_change(); Type: ACL; Schema: pit; Owner: -
--

REVOKE ALL ON FUNCTION pit.refuse_change() FROM PUBLIC;


--
-- Name: FUNCTION rows_of(wanted text, after bigint, most integer); Type: ACL; Schema: pit; Owner: -
--

REVOKE ALL ON FUNCTION pit.rows_of(wanted text, after bigint, most integer) FROM PUBLIC;


--
-- PostgreSQL database dump complete
--


