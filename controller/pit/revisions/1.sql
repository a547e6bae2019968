-- Revision 1 of the pit's schema. A table's role may only insert into pit.journal and call the
-- functions here, which run as the owner and look at session_user.

CREATE SCHEMA pit;

CREATE TABLE pit.version (version integer NOT NULL);
INSERT INTO pit.version VALUES (1);

-- Each table as it last described itself, and its latest alarm.
CREATE TABLE pit.tables (
    id text COLLATE "C" PRIMARY KEY CHECK (id ~ '^[0-9a-f]{12}$'),
    simulated boolean NOT NULL,
    name text NOT NULL DEFAULT '',
    game text NOT NULL DEFAULT 'casino',
    shift_open boolean NOT NULL DEFAULT false,
    dealer text,
    held text,
    dice_alarm boolean NOT NULL DEFAULT false,
    faults text[] NOT NULL DEFAULT '{}',
    rows_behind bigint NOT NULL DEFAULT 0,
    last_contact timestamptz NOT NULL DEFAULT now(),
    alarm text,
    alarm_raised timestamptz,
    alarm_mended timestamptz,
    CONSTRAINT short_texts CHECK (length(concat(name, game, dealer, held, faults, alarm)) <= 8000)
);

-- The roles that `pit enrol` made. A table's role is bound to the first table that it forwards.
CREATE TABLE pit.roles (
    role name PRIMARY KEY,
    watcher boolean NOT NULL,
    table_id text COLLATE "C" REFERENCES pit.tables
);

CREATE TABLE pit.managers (name text PRIMARY KEY, password_hash text NOT NULL);

-- The journals' columns stay text, byte for byte, because the hashes cover them.
CREATE TABLE pit.journal (
    table_id text COLLATE "C",
    seq bigint,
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
    PRIMARY KEY (table_id, seq)
);

-- What the rows add up to, in cents, worked out as they arrive so that no report parses JSON.
CREATE TABLE pit.takings (
    table_id text COLLATE "C" NOT NULL,
    minute timestamptz NOT NULL,
    rounds bigint NOT NULL,
    house_win bigint NOT NULL,
    commission bigint NOT NULL,
    drop bigint NOT NULL,
    win bigint NOT NULL
);
CREATE INDEX ON pit.takings (minute);

CREATE FUNCTION pit.caller_is_owner() RETURNS boolean LANGUAGE sql STABLE
RETURN (SELECT pg_has_role(session_user, nspowner, 'MEMBER') FROM pg_namespace WHERE nspname = 'pit');

CREATE VIEW pit.own_tables WITH (security_barrier) AS
SELECT id, name FROM pit.tables
WHERE (SELECT pit.caller_is_owner())
    OR id = (SELECT table_id FROM pit.roles WHERE role = session_user);

CREATE FUNCTION pit.check_own(wanted text) RETURNS void LANGUAGE plpgsql STABLE AS $$
BEGIN
    IF NOT EXISTS (SELECT FROM pit.own_tables WHERE id = wanted) THEN
        RAISE insufficient_privilege
            USING MESSAGE = format('role %s may not act for table %s', session_user, wanted);
    END IF;
END $$;

-- Makes a new table known. Gives the id of the table that the caller acts for.
CREATE FUNCTION pit.admit(wanted text, is_simulated boolean) RETURNS text
LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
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
END $$;

CREATE FUNCTION pit.head_of(wanted text) RETURNS TABLE (seq bigint, hash text)
LANGUAGE sql STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
    SELECT pit.check_own(wanted);
    SELECT seq, hash FROM pit.journal WHERE table_id = wanted ORDER BY seq DESC LIMIT 1;
$$;

CREATE FUNCTION pit.rows_of(wanted text, after bigint, most integer) RETURNS SETOF pit.journal
LANGUAGE sql STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
    SELECT pit.check_own(wanted);
    SELECT * FROM pit.journal WHERE table_id = wanted AND seq > after ORDER BY seq LIMIT most;
$$;

-- `proved` says that the table has checked its whole chain up to the pit's last row.
CREATE FUNCTION pit.check_in(wanted text, status jsonb, behind bigint, proved boolean) RETURNS void
LANGUAGE sql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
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

-- An alarm that stands keeps its first cause and time.
CREATE FUNCTION pit.raise_alarm(wanted text, cause text) RETURNS void
LANGUAGE sql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
    SELECT pit.check_own(wanted);
    UPDATE pit.tables SET last_contact = now() WHERE id = wanted;
    UPDATE pit.tables SET alarm = left(cause, 500), alarm_raised = now(), alarm_mended = NULL
    WHERE id = wanted AND (alarm IS NULL OR alarm_mended IS NOT NULL);
$$;

-- A trigger does what row security would, because COPY cannot load a table that has that.
CREATE FUNCTION pit.check_arrivals() RETURNS trigger
LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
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

-- The cents that a transfer takes out of the accounts that begin with a prefix, net.
CREATE FUNCTION pit.out_of(prefix text, source text, target text, cents bigint) RETURNS bigint
LANGUAGE sql IMMUTABLE
RETURN cents * (starts_with(source, prefix)::integer - starts_with(target, prefix)::integer);

-- Events are found by their opening text, which is much quicker than parsing every row. Typed text
-- cannot pass for one, because its quotation marks are escaped.
CREATE FUNCTION pit.add_takings() RETURNS trigger
LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
BEGIN
    WITH postings AS MATERIALIZED (
        SELECT table_id, date_trunc('minute', at::timestamptz) AS minute,
            split_part(split_part(events, '{"type":"posted","transfers":', 2), '}', 1) AS transfers
        FROM arrived WHERE strpos(events, '{"type":"posted","transfers":') > 0
    ), transfers AS MATERIALIZED (
        SELECT table_id, minute,
            transfer ->> 0 AS source, transfer ->> 1 AS target, (transfer -> 2)::bigint AS cents
        FROM (
            SELECT table_id, minute, jsonb_array_elements(transfers::jsonb) AS transfer FROM postings
        ) AS posted
    ), moves (table_id, minute, rounds, house_win, commission, drop, other) AS (
        SELECT table_id, date_trunc('minute', at::timestamptz), 1, 0, 0, 0, 0
        FROM arrived WHERE strpos(events, '{"type":"round_finished"') > 0
        UNION ALL
        -- A ruling gives the round as it was and as it now stands. jsonb cannot hold a NUL.
        SELECT table_id, date_trunc('minute', at::timestamptz),
            (event @> '{"round": {"status": "finished"}}')::integer
                - (event @> '{"was": {"status": "finished"}}')::integer,
            0, 0, 0, 0
        FROM arrived, jsonb_array_elements(replace(events, '\u0000', '\u0020')::jsonb) AS event
        WHERE strpos(events, '{"type":"round_amended"') > 0 AND event ->> 'type' = 'round_amended'
        UNION ALL
        SELECT table_id, minute, 0,
            pit.out_of('seat:', source, target, cents),
            pit.out_of('player:', source, target, cents),
            -pit.out_of('drop', source, target, cents),
            pit.out_of('written_off', source, target, cents)
                + pit.out_of('variance', source, target, cents)
        FROM transfers
    )
    INSERT INTO pit.takings
    SELECT table_id, minute, sum(rounds), sum(house_win), sum(commission), sum(drop),
        sum(house_win + commission + other)
    FROM moves GROUP BY table_id, minute;
    RETURN NULL;
END $$;

CREATE FUNCTION pit.refuse_change() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    RAISE insufficient_privilege USING MESSAGE = 'the pit''s journal is append-only';
END $$;

-- Triggers fire in the order of their names.
CREATE TRIGGER step_1_check AFTER INSERT ON pit.journal REFERENCING NEW TABLE AS arrived
FOR EACH STATEMENT EXECUTE FUNCTION pit.check_arrivals();
CREATE TRIGGER step_2_add_up AFTER INSERT ON pit.journal REFERENCING NEW TABLE AS arrived
FOR EACH STATEMENT EXECUTE FUNCTION pit.add_takings();
CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON pit.journal
FOR EACH STATEMENT EXECUTE FUNCTION pit.refuse_change();

REVOKE ALL ON ALL FUNCTIONS IN SCHEMA pit FROM PUBLIC;
