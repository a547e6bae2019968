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


--
-- Name: add_takings(); Type: FUNCTION; Schema: pit; Owner: -
--

CREATE FUNCTION pit.add_takings() RETURNS trigger
    LANGUAGE plpgsql SECURITY DEFINER
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $$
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
-- Name: out_of(text, text, text, bigint); Type: FUNCTION; Schema: pit; Owner: -
--

CREATE FUNCTION pit.out_of(prefix text, source text, target text, cents bigint) RETURNS bigint
    LANGUAGE sql IMMUTABLE
    RETURN (cents * ((starts_with(source, prefix))::integer - (starts_with(target, prefix))::integer));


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


SET default_tablespace = '';

SET default_table_access_method = heap;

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
    hash text NOT NULL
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
    game text DEFAULT 'casino'::text NOT NULL,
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
    CONSTRAINT short_texts CHECK ((length(concat(name, game, dealer, held, faults, alarm)) <= 8000)),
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
    win bigint NOT NULL
);


--
-- Name: version; Type: TABLE; Schema: pit; Owner: -
--

CREATE TABLE pit.version (
    version integer NOT NULL
);


--
-- Data for Name: journal; Type: TABLE DATA; Schema: pit; Owner: -
--

INSERT INTO pit.journal VALUES ('b9992ebd79b5', 1, '756a72dd16624f62a3d753c99cf33cd9', '2026-12-25T22:33:42.285+00:00', 'script', 0, '(table)', '', 'shift:0', '{"type":"start","house":{"table_name":"Table 1","day_starts":"06:00:00","chips_cents":[50,100,500,2500,10000,50000],"casino":{"points":[{"jump":[3,5],"out":[1,1],"limits":{"min_cents":500,"max_cents":10000,"step_cents":500}},{"jump":[2,1],"out":[1,1],"limits":{"min_cents":500,"max_cents":10000,"step_cents":500}},{"jump":[4,1],"out":[5,2],"limits":{"min_cents":500,"max_cents":10000,"step_cents":500}},{"jump":[10,1],"out":[5,1],"limits":{"min_cents":500,"max_cents":10000,"step_cents":500}},{"jump":[40,1],"out":[9,1],"limits":{"min_cents":500,"max_cents":10000,"step_cents":500}}],"side_bets":{"doubles":{"odds":{"one":[1,1],"two":[3,1],"two_same":[8,1],"three":[20,1],"three_same":[300,1]},"limits":{"min_cents":100,"max_cents":2500,"step_cents":100},"offered":true}}},"backgammon":{"min_stake_cents":100,"max_stake_cents":100000,"options":{"jacoby":false,"beavers":true,"raccoons":false,"automatic_doubles":0,"cube_cap":64,"loss_limit_cents":null,"settlements":false,"match_length":0},"commission_basis_points":500,"commission_cap_cents":null,"smallest_chip_cents":50}},"simulated":false}', '[{"type":"table_founded","table_id":"b9992ebd79b5","simulated":false},{"type":"started","next_house":{"table_name":"Table 1","day_starts":"06:00:00","chips_cents":[50,100,500,2500,10000,50000],"casino":{"points":[{"jump":[3,5],"out":[1,1],"limits":{"min_cents":500,"max_cents":10000,"step_cents":500}},{"jump":[2,1],"out":[1,1],"limits":{"min_cents":500,"max_cents":10000,"step_cents":500}},{"jump":[4,1],"out":[5,2],"limits":{"min_cents":500,"max_cents":10000,"step_cents":500}},{"jump":[10,1],"out":[5,1],"limits":{"min_cents":500,"max_cents":10000,"step_cents":500}},{"jump":[40,1],"out":[9,1],"limits":{"min_cents":500,"max_cents":10000,"step_cents":500}}],"side_bets":{"doubles":{"odds":{"one":[1,1],"two":[3,1],"two_same":[8,1],"three":[20,1],"three_same":[300,1]},"limits":{"min_cents":100,"max_cents":2500,"step_cents":100},"offered":true}}},"backgammon":{"min_stake_cents":100,"max_stake_cents":100000,"options":{"jacoby":false,"beavers":true,"raccoons":false,"automatic_doubles":0,"cube_cap":64,"loss_limit_cents":null,"settlements":false,"match_length":0},"commission_basis_points":500,"commission_cap_cents":null,"smallest_chip_cents":50}}},{"type":"house_changed","house":{"table_name":"Table 1","day_starts":"06:00:00","chips_cents":[50,100,500,2500,10000,50000],"casino":{"points":[{"jump":[3,5],"out":[1,1],"limits":{"min_cents":500,"max_cents":10000,"step_cents":500}},{"jump":[2,1],"out":[1,1],"limits":{"min_cents":500,"max_cents":10000,"step_cents":500}},{"jump":[4,1],"out":[5,2],"limits":{"min_cents":500,"max_cents":10000,"step_cents":500}},{"jump":[10,1],"out":[5,1],"limits":{"min_cents":500,"max_cents":10000,"step_cents":500}},{"jump":[40,1],"out":[9,1],"limits":{"min_cents":500,"max_cents":10000,"step_cents":500}}],"side_bets":{"doubles":{"odds":{"one":[1,1],"two":[3,1],"two_same":[8,1],"three":[20,1],"three_same":[300,1]},"limits":{"min_cents":100,"max_cents":2500,"step_cents":100},"offered":true}}},"backgammon":{"min_stake_cents":100,"max_stake_cents":100000,"options":{"jacoby":false,"beavers":true,"raccoons":false,"automatic_doubles":0,"cube_cap":64,"loss_limit_cents":null,"settlements":false,"match_length":0},"commission_basis_points":500,"commission_cap_cents":null,"smallest_chip_cents":50}}}]', '52d1b27618fc3c78e5e714a33ff817a57063b28a17a955b513bd85c08dafa307');
INSERT INTO pit.journal VALUES ('b9992ebd79b5', 2, '837e5b52760f4f4fbd55faab5c49b9db', '2026-12-25T22:33:42.285+00:00', 'script', 0, '(table)', '', 'shift:0', '{"type":"enrol_staff","name":"Supervisor 1","role":"supervisor"}', '[{"type":"staff_enrolled","name":"Supervisor 1","role":"supervisor"}]', 'd11737e75cf1f977593ee4f80ead720424b873db6d722e1c30913c63b74a8266');
INSERT INTO pit.journal VALUES ('b9992ebd79b5', 3, 'f965396e1eff4ceeb6968908224caf5f', '2026-12-25T22:33:42.285+00:00', 'script', 0, '(table)', '', 'shift:0', '{"type":"enrol_staff","name":"Dealer 1","role":"dealer"}', '[{"type":"staff_enrolled","name":"Dealer 1","role":"dealer"}]', 'f0b12c1a49f67b7c70657652ba8ca96c967e80f1bceb27f5a961ae67bcbf1125');
INSERT INTO pit.journal VALUES ('b9992ebd79b5', 4, 'dc0b5784a3d140be84412a7d62a18215', '2026-12-25T22:33:42.285+00:00', 'script', 0, 'Dealer 1', 'Supervisor 1', 'shift:1', '{"type":"open_shift","count":{"50":100,"100":450,"500":300,"2500":320,"10000":400,"50000":100},"dice_set":"Set A"}', '[{"type":"shift_opened","shift":1,"count":{"50":100,"100":450,"500":300,"2500":320,"10000":400,"50000":100}},{"type":"dealer_changed","name":"Dealer 1"},{"type":"dice_changed","dice_set":"Set A"},{"type":"posted","transfers":[["cage","tray",10000000]]}]', 'd79e4703b498a54edfb6fdee7f4b0c8c801629d73c0c7f0155ab881605d219fc');
INSERT INTO pit.journal VALUES ('b9992ebd79b5', 5, '2e54679b03b04a41978ce352c8b832ba', '2026-12-25T22:33:42.285+00:00', 'script', 0, 'Dealer 1', '', 'round:1', '{"type":"place_bet","seat":1,"jump_cents":2500,"out_cents":2500,"side_cents":{"doubles":500}}', '[{"type":"bets_changed","bets":{"1":{"stake_cents":2500,"side_cents":{"doubles":500}}}}]', 'ed8f30ce895fa9a7b9e4370e1ebce81369110b953251ef442ce6186fee0c1186');
INSERT INTO pit.journal VALUES ('b9992ebd79b5', 6, '129b2c3d985d4444959faeb77bd49191', '2026-12-25T22:33:42.285+00:00', 'script', 0, 'Dealer 1', '', 'round:1', '{"type":"place_bet","seat":2,"jump_cents":1000,"out_cents":1000,"side_cents":{"doubles":500}}', '[{"type":"bets_changed","bets":{"1":{"stake_cents":2500,"side_cents":{"doubles":500}},"2":{"stake_cents":1000,"side_cents":{"doubles":500}}}}]', '794dea3eb96408469198b703e3b85801bdc447b5c61a96e8b41ff2e37904970b');
INSERT INTO pit.journal VALUES ('b9992ebd79b5', 7, '574ac4775845444c998dc6f393a7162b', '2026-12-25T22:33:42.285+00:00', 'script', 0, 'Dealer 1', '', 'round:1', '{"type":"place_bet","seat":3,"jump_cents":5000,"out_cents":5000,"side_cents":{"doubles":0}}', '[{"type":"bets_changed","bets":{"1":{"stake_cents":2500,"side_cents":{"doubles":500}},"2":{"stake_cents":1000,"side_cents":{"doubles":500}},"3":{"stake_cents":5000,"side_cents":{}}}}]', '78440e5f952b4946d591ed1beaf3964e30586c6f6eb1c54af819e989c1b1a5f8');
INSERT INTO pit.journal VALUES ('b9992ebd79b5', 8, '74e5526d394d450f99f23dd9693d1860', '2026-12-25T22:33:42.285+00:00', 'script', 0, 'Dealer 1', '', 'round:1', '{"type":"arm_roll"}', '[{"type":"round_began","round":{"number":1,"point":1,"shooter":1,"pay_table":{"jump":[3,5],"out":[1,1],"side_bets":{"doubles":{"one":[1,1],"two":[3,1],"two_same":[8,1],"three":[20,1],"three_same":[300,1]}}},"bets":{"1":{"stake_cents":2500,"side_cents":{"doubles":500}},"2":{"stake_cents":1000,"side_cents":{"doubles":500}},"3":{"stake_cents":5000,"side_cents":{}}},"rolls":[],"results":[],"status":"open"}},{"type":"roll_armed","roll_id":"a3de5f52e473"}]', '153d5c00d55f35a3f30f401dbbe34b839bf33cfe936173e237705d421ad8eb1e');
INSERT INTO pit.journal VALUES ('b9992ebd79b5', 9, '32857e67e90448d39a3f61af4d3827aa', '2026-12-25T22:33:42.285+00:00', 'script', 0, 'Dealer 1', '', 'round:1', '{"type":"key_roll","faces":[5,4]}', '[{"type":"dice_accepted","faces":[5,4],"source":"manual","photo":null},{"type":"rolled","faces":[4,5],"results":[{"seat":1,"wager":"jump","cents":1500},{"seat":2,"wager":"jump","cents":600},{"seat":3,"wager":"jump","cents":3000}]},{"type":"posted","transfers":[["tray","seat:1",1500],["tray","seat:2",600],["tray","seat:3",3000]]}]', '81b0f5f0f6ee3a7b891f98057f9aaa9efbb75b6a4e95c91da495f7c543c97d4b');
INSERT INTO pit.journal VALUES ('b9992ebd79b5', 10, 'feaab15da21c430fbd6fe0070010adb4', '2026-12-25T22:33:42.285+00:00', 'script', 0, 'Dealer 1', '', 'round:1', '{"type":"paid","roll_next":true}', '[{"type":"payout_made"},{"type":"roll_armed","roll_id":"3f3a35b6f4fd"}]', '5b7193ce5c9f41577d7bb55d6424dc5598fbb37ccc8fde1ba432ed0193244074');
INSERT INTO pit.journal VALUES ('b9992ebd79b5', 11, '0f66fb60a54541a1ae4fe63d006474c3', '2026-12-25T22:33:42.285+00:00', 'script', 0, 'Dealer 1', '', 'round:1', '{"type":"key_roll","faces":[5,4]}', '[{"type":"dice_accepted","faces":[5,4],"source":"manual","photo":null},{"type":"rolled","faces":[4,5],"results":[{"seat":1,"wager":"out","cents":2500},{"seat":2,"wager":"out","cents":1000},{"seat":3,"wager":"out","cents":5000},{"seat":1,"wager":"doubles","cents":-500},{"seat":2,"wager":"doubles","cents":-500}]},{"type":"posted","transfers":[["tray","seat:1",2500],["tray","seat:2",1000],["tray","seat:3",5000],["seat:1","tray",500],["seat:2","tray",500]]}]', 'e7447d4549335f167fa6be6a13572d8295ab12c021ceaa0003ecdfde024e43e1');
INSERT INTO pit.journal VALUES ('b9992ebd79b5', 12, '930307ecc5a8418688deffae32f36b91', '2026-12-25T22:33:42.285+00:00', 'script', 0, 'Dealer 1', '', 'round:1', '{"type":"paid","roll_next":true}', '[{"type":"payout_made"},{"type":"round_finished","round":{"number":1,"point":1,"shooter":1,"pay_table":{"jump":[3,5],"out":[1,1],"side_bets":{"doubles":{"one":[1,1],"two":[3,1],"two_same":[8,1],"three":[20,1],"three_same":[300,1]}}},"bets":{"1":{"stake_cents":2500,"side_cents":{"doubles":500}},"2":{"stake_cents":1000,"side_cents":{"doubles":500}},"3":{"stake_cents":5000,"side_cents":{}}},"rolls":[[4,5],[4,5]],"results":[{"seat":1,"wager":"jump","cents":1500},{"seat":2,"wager":"jump","cents":600},{"seat":3,"wager":"jump","cents":3000},{"seat":1,"wager":"out","cents":2500},{"seat":2,"wager":"out","cents":1000},{"seat":3,"wager":"out","cents":5000},{"seat":1,"wager":"doubles","cents":-500},{"seat":2,"wager":"doubles","cents":-500}],"status":"finished"}}]', '72dbf2a59b3acfec6c365a34c85f7befa88a0cbc4c20a39223fd8205aaa39f96');
INSERT INTO pit.journal VALUES ('b9992ebd79b5', 13, '40d11ef4967548759a38b379c48f2fbd', '2026-12-25T22:35:12.285+00:00', 'script', 0, 'Dealer 1', '', 'round:2', '{"type":"repeat_bets"}', '[{"type":"bets_changed","bets":{"1":{"stake_cents":2500,"side_cents":{"doubles":500}},"2":{"stake_cents":1000,"side_cents":{"doubles":500}},"3":{"stake_cents":5000,"side_cents":{}}}}]', 'b636332f61013525b55660b6231bd1e6bc545a1090a6b4a6e17efd8a023700a4');
INSERT INTO pit.journal VALUES ('b9992ebd79b5', 14, '7c4f2f57e2b2489fac1b498b4cb88f0a', '2026-12-25T22:35:12.285+00:00', 'script', 0, 'Dealer 1', '', 'round:2', '{"type":"place_bet","seat":1,"jump_cents":1000,"out_cents":1000,"side_cents":{"doubles":0}}', '[{"type":"bets_changed","bets":{"1":{"stake_cents":1000,"side_cents":{}},"2":{"stake_cents":1000,"side_cents":{"doubles":500}},"3":{"stake_cents":5000,"side_cents":{}}}}]', 'd54f0cc993c2906c644c2ebe5e6b7063916096c373c3c72464c18998023948ed');
INSERT INTO pit.journal VALUES ('b9992ebd79b5', 15, '8649dfd2724b487dab9f78e2ae20243e', '2026-12-25T22:35:12.285+00:00', 'script', 0, 'Dealer 1', '', 'round:2', '{"type":"arm_roll"}', '[{"type":"round_began","round":{"number":2,"point":2,"shooter":1,"pay_table":{"jump":[2,1],"out":[1,1],"side_bets":{"doubles":{"one":[1,1],"two":[3,1],"two_same":[8,1],"three":[20,1],"three_same":[300,1]}}},"bets":{"1":{"stake_cents":1000,"side_cents":{}},"2":{"stake_cents":1000,"side_cents":{"doubles":500}},"3":{"stake_cents":5000,"side_cents":{}}},"rolls":[],"results":[],"status":"open"}},{"type":"roll_armed","roll_id":"01370321f911"}]', '2656a14eeaa8573684cb00ea34ae14f509a6aace58c1010f9cb9cc498793c700');
INSERT INTO pit.journal VALUES ('b9992ebd79b5', 16, 'fd0dd1dfb11a4f4e8002c584651e4668', '2026-12-25T22:35:12.285+00:00', 'script', 0, 'Dealer 1', '', 'round:2', '{"type":"key_roll","faces":[2,4]}', '[{"type":"dice_accepted","faces":[2,4],"source":"manual","photo":null},{"type":"rolled","faces":[2,4],"results":[{"seat":1,"wager":"jump","cents":-1000},{"seat":2,"wager":"jump","cents":-1000},{"seat":3,"wager":"jump","cents":-5000}]},{"type":"posted","transfers":[["seat:1","tray",1000],["seat:2","tray",1000],["seat:3","tray",5000]]}]', 'ffc926980c42017af3344d368d800f258ba7c5df5699f71b5655d904c1c3ffae');
INSERT INTO pit.journal VALUES ('b9992ebd79b5', 17, '4acf963e0e46449e9083c813d3ac92d6', '2026-12-25T22:35:12.285+00:00', 'script', 0, 'Dealer 1', '', 'round:2', '{"type":"paid","roll_next":true}', '[{"type":"payout_made"},{"type":"roll_armed","roll_id":"65e3b75a59cf"}]', 'a8aa6bca7c84ac503421cf6f8a7d8b9ae479bd5a831e446643451a3da428c8f5');
INSERT INTO pit.journal VALUES ('b9992ebd79b5', 18, '2d7b23951ee644da91fe8d17dba870c5', '2026-12-25T22:35:12.285+00:00', 'script', 0, 'Dealer 1', '', 'round:2', '{"type":"key_roll","faces":[2,4]}', '[{"type":"dice_accepted","faces":[2,4],"source":"manual","photo":null},{"type":"rolled","faces":[2,4],"results":[{"seat":1,"wager":"out","cents":-1000},{"seat":2,"wager":"out","cents":-1000},{"seat":3,"wager":"out","cents":-5000},{"seat":2,"wager":"doubles","cents":-500}]},{"type":"posted","transfers":[["seat:1","tray",1000],["seat:2","tray",1000],["seat:3","tray",5000],["seat:2","tray",500]]}]', '359eb8e005ba17f26aeabda02c1d58f5f18ea27b3ea9b77827fb1fff7010a5c2');
INSERT INTO pit.journal VALUES ('b9992ebd79b5', 19, '485db752242c4c11a6e465d83edb92bf', '2026-12-25T22:35:12.285+00:00', 'script', 0, 'Dealer 1', '', 'round:2', '{"type":"paid","roll_next":true}', '[{"type":"payout_made"},{"type":"round_finished","round":{"number":2,"point":2,"shooter":1,"pay_table":{"jump":[2,1],"out":[1,1],"side_bets":{"doubles":{"one":[1,1],"two":[3,1],"two_same":[8,1],"three":[20,1],"three_same":[300,1]}}},"bets":{"1":{"stake_cents":1000,"side_cents":{}},"2":{"stake_cents":1000,"side_cents":{"doubles":500}},"3":{"stake_cents":5000,"side_cents":{}}},"rolls":[[2,4],[2,4]],"results":[{"seat":1,"wager":"jump","cents":-1000},{"seat":2,"wager":"jump","cents":-1000},{"seat":3,"wager":"jump","cents":-5000},{"seat":1,"wager":"out","cents":-1000},{"seat":2,"wager":"out","cents":-1000},{"seat":3,"wager":"out","cents":-5000},{"seat":2,"wager":"doubles","cents":-500}],"status":"finished"}}]', '5e351c532bd9b2f5536750081052a893d0a1644a59b601f8af414e6c7f5c34ef');
INSERT INTO pit.journal VALUES ('b9992ebd79b5', 20, 'da708b7ea5644aedafc26f90d0893f8b', '2026-12-25T22:36:42.285+00:00', 'script', 0, 'Dealer 1', '', 'round:3', '{"type":"repeat_bets"}', '[{"type":"bets_changed","bets":{"1":{"stake_cents":1000,"side_cents":{}},"2":{"stake_cents":1000,"side_cents":{"doubles":500}},"3":{"stake_cents":5000,"side_cents":{}}}}]', '77d8fa8c381873e86c73d3d9a34622e243079f631bd1a59738e9d3d24c2fad30');
INSERT INTO pit.journal VALUES ('b9992ebd79b5', 21, '045f051c03b24ddc827f385cc1e53038', '2026-12-25T22:36:42.285+00:00', 'script', 0, 'Dealer 1', '', 'round:3', '{"type":"place_bet","seat":3,"jump_cents":1000,"out_cents":1000,"side_cents":{"doubles":0}}', '[{"type":"bets_changed","bets":{"1":{"stake_cents":1000,"side_cents":{}},"2":{"stake_cents":1000,"side_cents":{"doubles":500}},"3":{"stake_cents":1000,"side_cents":{}}}}]', 'c3bf5bd885a49ae0310984bcec26167f6398964400bf79c46065808fe43efaa3');
INSERT INTO pit.journal VALUES ('b9992ebd79b5', 22, '75f3c31f511645bd86cdff8b3441cb93', '2026-12-25T22:36:42.285+00:00', 'script', 0, 'Dealer 1', '', 'round:3', '{"type":"arm_roll"}', '[{"type":"round_began","round":{"number":3,"point":1,"shooter":2,"pay_table":{"jump":[3,5],"out":[1,1],"side_bets":{"doubles":{"one":[1,1],"two":[3,1],"two_same":[8,1],"three":[20,1],"three_same":[300,1]}}},"bets":{"1":{"stake_cents":1000,"side_cents":{}},"2":{"stake_cents":1000,"side_cents":{"doubles":500}},"3":{"stake_cents":1000,"side_cents":{}}},"rolls":[],"results":[],"status":"open"}},{"type":"roll_armed","roll_id":"8b4f45e50cd4"}]', 'dcfdff28165cb82689792a147545eaa6c540ed986fbb75cf100a73ebc9fd0635');
INSERT INTO pit.journal VALUES ('b9992ebd79b5', 23, '1b4e5d1cbcd44df8845c14a032ae4e5a', '2026-12-25T22:36:42.285+00:00', 'script', 0, 'Dealer 1', '', 'round:3', '{"type":"key_roll","faces":[3,1]}', '[{"type":"dice_accepted","faces":[3,1],"source":"manual","photo":null},{"type":"rolled","faces":[1,3],"results":[{"seat":1,"wager":"jump","cents":-1000},{"seat":2,"wager":"jump","cents":-1000},{"seat":3,"wager":"jump","cents":-1000}]},{"type":"posted","transfers":[["seat:1","tray",1000],["seat:2","tray",1000],["seat:3","tray",1000]]}]', '5bb34b582bc02e13101fdfa3e0cfc83b8665c7bda8e2aade00beba77a16e8718');
INSERT INTO pit.journal VALUES ('b9992ebd79b5', 24, '210d4098ebb6494aa19a64b4a35bf561', '2026-12-25T22:36:42.285+00:00', 'script', 0, 'Dealer 1', '', 'round:3', '{"type":"paid","roll_next":true}', '[{"type":"payout_made"},{"type":"roll_armed","roll_id":"95087be3c642"}]', 'ff34e61800b9f54995d727aac24108694cdf172ede85180babce52c8004d0867');
INSERT INTO pit.journal VALUES ('b9992ebd79b5', 25, '0d0db7afc525484b9733dbe4eb71ba0f', '2026-12-25T22:36:42.285+00:00', 'script', 0, 'Dealer 1', '', 'round:3', '{"type":"key_roll","faces":[2,1]}', '[{"type":"dice_accepted","faces":[2,1],"source":"manual","photo":null},{"type":"rolled","faces":[1,2],"results":[{"seat":1,"wager":"out","cents":-1000},{"seat":2,"wager":"out","cents":-1000},{"seat":3,"wager":"out","cents":-1000},{"seat":2,"wager":"doubles","cents":-500}]},{"type":"posted","transfers":[["seat:1","tray",1000],["seat:2","tray",1000],["seat:3","tray",1000],["seat:2","tray",500]]}]', '31d1495b2de9ab6648bc304331732483df890ffe697635196454441f9aa3a835');
INSERT INTO pit.journal VALUES ('b9992ebd79b5', 40, '2e95161027aa487991c65f3b7d596717', '2026-12-26T22:39:42.285+00:00', 'script', 0, 'Dealer 1', 'Supervisor 1', 'shift:1', '{"type":"close_shift","count":{"50000":200,"500":3}}', '[{"type":"shift_closed","shift":1,"count":{"500":3,"50000":200},"variance_cents":-500},{"type":"posted","transfers":[["tray","variance",500],["tray","cage",10001500]]}]', 'db80e62cb2d23b3eca766587e3b7969b83582104a3efc0296926dd14c457fdf8');
INSERT INTO pit.journal VALUES ('b9992ebd79b5', 26, 'd66bc6242ee74bc9acf8dae42836298d', '2026-12-25T22:36:42.285+00:00', 'script', 0, 'Dealer 1', '', 'round:3', '{"type":"paid","roll_next":true}', '[{"type":"payout_made"},{"type":"round_finished","round":{"number":3,"point":1,"shooter":2,"pay_table":{"jump":[3,5],"out":[1,1],"side_bets":{"doubles":{"one":[1,1],"two":[3,1],"two_same":[8,1],"three":[20,1],"three_same":[300,1]}}},"bets":{"1":{"stake_cents":1000,"side_cents":{}},"2":{"stake_cents":1000,"side_cents":{"doubles":500}},"3":{"stake_cents":1000,"side_cents":{}}},"rolls":[[1,3],[1,2]],"results":[{"seat":1,"wager":"jump","cents":-1000},{"seat":2,"wager":"jump","cents":-1000},{"seat":3,"wager":"jump","cents":-1000},{"seat":1,"wager":"out","cents":-1000},{"seat":2,"wager":"out","cents":-1000},{"seat":3,"wager":"out","cents":-1000},{"seat":2,"wager":"doubles","cents":-500}],"status":"finished"}}]', '6f5634e0115949a262f387c644ef961e69cf044eeca0a86d9b18969e5e33d3f0');
INSERT INTO pit.journal VALUES ('b9992ebd79b5', 27, '4d34f287192c4f2dab07115ea26f37d0', '2026-12-25T22:38:12.285+00:00', 'script', 0, 'Dealer 1', '', 'shift:1', '{"type":"buy_in","cents":20000}', '[{"type":"bought_in","cents":20000},{"type":"posted","transfers":[["tray","drop",20000]]}]', '214551addf3b9917a1df0d234a0c8f164ae8eb84f24ef38d773b151d9473cbb7');
INSERT INTO pit.journal VALUES ('b9992ebd79b5', 28, 'd88ea5f9bd184e98869fd44d9d5b3357', '2026-12-25T22:38:12.285+00:00', 'script', 0, 'Dealer 1', 'Supervisor 1', 'round:1', '{"type":"correct_round","round":1,"rolls":[[1,2],[1,3]],"reason":"Misread"}', '[{"type":"round_amended","round":{"number":1,"point":1,"shooter":1,"pay_table":{"jump":[3,5],"out":[1,1],"side_bets":{"doubles":{"one":[1,1],"two":[3,1],"two_same":[8,1],"three":[20,1],"three_same":[300,1]}}},"bets":{"1":{"stake_cents":2500,"side_cents":{"doubles":500}},"2":{"stake_cents":1000,"side_cents":{"doubles":500}},"3":{"stake_cents":5000,"side_cents":{}}},"rolls":[[1,2],[1,3]],"results":[{"seat":1,"wager":"jump","cents":-2500},{"seat":2,"wager":"jump","cents":-1000},{"seat":3,"wager":"jump","cents":-5000},{"seat":1,"wager":"out","cents":-2500},{"seat":2,"wager":"out","cents":-1000},{"seat":3,"wager":"out","cents":-5000},{"seat":1,"wager":"doubles","cents":-500},{"seat":2,"wager":"doubles","cents":-500}],"status":"finished"},"was":{"number":1,"point":1,"shooter":1,"pay_table":{"jump":[3,5],"out":[1,1],"side_bets":{"doubles":{"one":[1,1],"two":[3,1],"two_same":[8,1],"three":[20,1],"three_same":[300,1]}}},"bets":{"1":{"stake_cents":2500,"side_cents":{"doubles":500}},"2":{"stake_cents":1000,"side_cents":{"doubles":500}},"3":{"stake_cents":5000,"side_cents":{}}},"rolls":[[4,5],[4,5]],"results":[{"seat":1,"wager":"jump","cents":1500},{"seat":2,"wager":"jump","cents":600},{"seat":3,"wager":"jump","cents":3000},{"seat":1,"wager":"out","cents":2500},{"seat":2,"wager":"out","cents":1000},{"seat":3,"wager":"out","cents":5000},{"seat":1,"wager":"doubles","cents":-500},{"seat":2,"wager":"doubles","cents":-500}],"status":"finished"},"reason":"Misread","withdrawn":[],"differences":[{"round":1,"seat":1,"cents":-9000},{"round":1,"seat":2,"cents":-3600},{"round":1,"seat":3,"cents":-18000}]},{"type":"posted","transfers":[["seat:1","owed",9000],["seat:2","owed",3600],["seat:3","owed",18000]]}]', '056a90b9b0010cd28227fb42a994b91fc34ba5fcb37085d759b43788bbb35ae9');
INSERT INTO pit.journal VALUES ('b9992ebd79b5', 29, 'a7a47df52d1c44a29f1b086eafef1c5b', '2026-12-25T22:38:12.285+00:00', 'script', 0, 'Dealer 1', 'Supervisor 1', 'round:1', '{"type":"resolve_difference","round":1,"seat":1,"how":"collected"}', '[{"type":"difference_resolved","difference":{"round":1,"seat":1,"cents":-9000},"how":"collected"},{"type":"posted","transfers":[["owed","tray",9000]]}]', 'dbaa33062c3209c3a51dcc5224f7c2bada2fb683551be8fb1a4a302abceca0c6');
INSERT INTO pit.journal VALUES ('b9992ebd79b5', 30, 'b8072d951cf0472a886cc5a0c96dcd15', '2026-12-25T22:38:12.285+00:00', 'script', 0, 'Dealer 1', 'Supervisor 1', 'round:1', '{"type":"resolve_difference","round":1,"seat":2,"how":"collected"}', '[{"type":"difference_resolved","difference":{"round":1,"seat":2,"cents":-3600},"how":"collected"},{"type":"posted","transfers":[["owed","tray",3600]]}]', 'f435b4029dee4f8b4927f5bf7b94ec49163372c9c8764e233bfed9540ab6cf8c');
INSERT INTO pit.journal VALUES ('b9992ebd79b5', 31, 'afc396194ac34227bd7be2f35783a980', '2026-12-25T22:38:12.285+00:00', 'script', 0, 'Dealer 1', 'Supervisor 1', 'round:1', '{"type":"resolve_difference","round":1,"seat":3,"how":"written_off"}', '[{"type":"difference_resolved","difference":{"round":1,"seat":3,"cents":-18000},"how":"written_off"},{"type":"posted","transfers":[["owed","written_off",18000]]}]', 'd1d27c3bf04f7dde326ba40ad7e6f69de9e9a2697bac29a5be6933dda8d4fb93');
INSERT INTO pit.journal VALUES ('b9992ebd79b5', 32, '6f2b5d15b59b4c4ea0fd27067ef3bbde', '2026-12-25T22:39:42.285+00:00', 'script', 0, 'Dealer 1', '', 'shift:1', '{"type":"switch_game","game":"backgammon"}', '[{"type":"game_switched","game":"backgammon"}]', 'b2fb732d4bae29b5e435a68de528f742eb8cbb9563343f9a8cf4f06e1264959b');
INSERT INTO pit.journal VALUES ('b9992ebd79b5', 33, '5a68914f7fc44cffac1b12b662ecc566', '2026-12-25T22:39:42.285+00:00', 'script', 0, 'Dealer 1', '', 'sitting:1', '{"type":"bg_open_sitting","stake_cents":10000,"names":["White","Black"],"options":null,"mode":"cube_and_result"}', '[{"type":"bg_sitting_opened","names":["White","Black"],"terms":{"stake_cents":10000,"options":{"jacoby":false,"beavers":true,"raccoons":false,"automatic_doubles":0,"cube_cap":64,"loss_limit_cents":null,"settlements":false,"match_length":0},"commission_basis_points":500,"commission_cap_cents":null,"smallest_chip_cents":50},"mode":"cube_and_result"}]', '5f7c978a76d943e897f88958bc19f9525a0a5f217e97932d6f8a15b99c70a4e9');
INSERT INTO pit.journal VALUES ('b9992ebd79b5', 34, '8afee6a24c894896975b59dfa3451cf7', '2026-12-25T22:39:42.285+00:00', 'script', 0, 'Dealer 1', '', 'sitting:1', '{"type":"arm_roll"}', '[{"type":"roll_armed","roll_id":"fabaa31a08c3"}]', '08863c24e9dd5d74b3c5d21b3e8d4fd0f57d9f51b850ace5d3306ecf3afd7297');
INSERT INTO pit.journal VALUES ('b9992ebd79b5', 35, '16c9161a386a44a1bdbe9aad4c247ce5', '2026-12-25T22:39:42.285+00:00', 'script', 0, 'Dealer 1', '', 'sitting:1', '{"type":"key_roll","faces":[3,1]}', '[{"type":"dice_accepted","faces":[3,1],"source":"manual","photo":null},{"type":"bg_game_started","game":1,"crawford":false},{"type":"bg_rolled","player":0,"faces":[3,1]}]', 'af475c988c7248c3e4d8f2817e11cea9cbe16ca53c4db3135b669d868f170ee6');
INSERT INTO pit.journal VALUES ('b9992ebd79b5', 36, '6ef68765faef47779e34836a9737f456', '2026-12-25T22:39:42.285+00:00', 'script', 0, 'Dealer 1', '', 'sitting:1', '{"type":"bg_declare_result","winner":1,"level":"gammon"}', '[{"type":"bg_game_ended","game":1,"result":{"winner":1,"ending":"declared","level":"gammon","cube":1,"multiplier":2,"points":2,"gross_cents":20000,"debit_cents":20000,"commission_cents":1000,"credit_cents":19000},"reason":""}]', '7a4666d4f76b8fbcd95cccc8ec113fbb788ab4bc6d899b343746b83f44cafd9f');
INSERT INTO pit.journal VALUES ('b9992ebd79b5', 37, '30d972de31244af180ae3159a5fdcb12', '2026-12-25T22:39:42.285+00:00', 'script', 0, 'Dealer 1', '', 'sitting:1', '{"type":"bg_confirm_paid"}', '[{"type":"bg_game_paid","game":1,"result":{"winner":1,"ending":"declared","level":"gammon","cube":1,"multiplier":2,"points":2,"gross_cents":20000,"debit_cents":20000,"commission_cents":1000,"credit_cents":19000}},{"type":"posted","transfers":[["player:0","player:1",19000],["player:0","tray",1000]]}]', '3580e5b88fa4c2393a9e48d5a02182981f2ac57fac0525a498c46c310044b241');
INSERT INTO pit.journal VALUES ('b9992ebd79b5', 38, 'a42ac41a582545bda833c04ce9b34937', '2026-12-25T22:39:42.285+00:00', 'script', 0, 'Dealer 1', '', 'sitting:1', '{"type":"bg_close_sitting"}', '[{"type":"bg_sitting_closed","net_cents":[-20000,19000]}]', 'e8b281c0eebca4ea5d1aae8be2c40eef5c853f600c66f32e18973388657cf636');
INSERT INTO pit.journal VALUES ('b9992ebd79b5', 39, 'ad5ad11d2fcd4fecb54e17061de60c7b', '2026-12-25T22:39:42.285+00:00', 'script', 0, 'Dealer 1', '', 'shift:1', '{"type":"switch_game","game":"casino"}', '[{"type":"game_switched","game":"casino"}]', 'c0e21f82949a65eefb5b4c6d2a898f7f6c5e7383a04a3571cb97654f832bcf16');
INSERT INTO pit.journal VALUES ('b9992ebd79b5', 41, '66fe0d729d9a444dbbd997aa236222f9', '2026-12-26T22:39:42.285+00:00', 'script', 0, 'Dealer 1', 'Supervisor 1', 'shift:2', '{"type":"open_shift","count":{"50":100,"100":450,"500":300,"2500":320,"10000":400,"50000":100},"dice_set":"Set A"}', '[{"type":"shift_opened","shift":2,"count":{"50":100,"100":450,"500":300,"2500":320,"10000":400,"50000":100}},{"type":"dealer_changed","name":"Dealer 1"},{"type":"posted","transfers":[["cage","tray",10000000]]}]', '616c454c299c53d1bae620454bd3af2c662da7b71070b20c34f55a1e4e7e5c03');
INSERT INTO pit.journal VALUES ('b9992ebd79b5', 42, '2ebec050035a45c1be0b70347b77aaf1', '2026-12-26T22:39:42.285+00:00', 'script', 0, 'Dealer 1', '', 'round:4', '{"type":"place_bet","seat":1,"jump_cents":5000,"out_cents":5000,"side_cents":{"doubles":0}}', '[{"type":"bets_changed","bets":{"1":{"stake_cents":5000,"side_cents":{}}}}]', 'd1930d87c2e1e6704f9bb01492a31b0da37f91c3118b52c634e5e81a0c34bb49');
INSERT INTO pit.journal VALUES ('b9992ebd79b5', 43, '68673e79b5dc429f8439b6971a24dd06', '2026-12-26T22:39:42.285+00:00', 'script', 0, 'Dealer 1', '', 'round:4', '{"type":"place_bet","seat":2,"jump_cents":1000,"out_cents":1000,"side_cents":{"doubles":500}}', '[{"type":"bets_changed","bets":{"1":{"stake_cents":5000,"side_cents":{}},"2":{"stake_cents":1000,"side_cents":{"doubles":500}}}}]', '9c8663d547e40dd3f0fd411e6181c20997948c78297cecf586ee6f7034f3cbd5');
INSERT INTO pit.journal VALUES ('b9992ebd79b5', 44, '33164831e28241dca1ba1dc0b136ae07', '2026-12-26T22:39:42.285+00:00', 'script', 0, 'Dealer 1', '', 'round:4', '{"type":"place_bet","seat":3,"jump_cents":1000,"out_cents":1000,"side_cents":{"doubles":0}}', '[{"type":"bets_changed","bets":{"1":{"stake_cents":5000,"side_cents":{}},"2":{"stake_cents":1000,"side_cents":{"doubles":500}},"3":{"stake_cents":1000,"side_cents":{}}}}]', '55d8f0b96191ecb5f6a257debb2587670460b15110d05aeede6449aa37cb23f9');
INSERT INTO pit.journal VALUES ('b9992ebd79b5', 45, '198a65ad3a8949bcb4bdbe82fc0b1eff', '2026-12-26T22:39:42.285+00:00', 'script', 0, 'Dealer 1', '', 'round:4', '{"type":"arm_roll"}', '[{"type":"round_began","round":{"number":4,"point":1,"shooter":1,"pay_table":{"jump":[3,5],"out":[1,1],"side_bets":{"doubles":{"one":[1,1],"two":[3,1],"two_same":[8,1],"three":[20,1],"three_same":[300,1]}}},"bets":{"1":{"stake_cents":5000,"side_cents":{}},"2":{"stake_cents":1000,"side_cents":{"doubles":500}},"3":{"stake_cents":1000,"side_cents":{}}},"rolls":[],"results":[],"status":"open"}},{"type":"roll_armed","roll_id":"5c1c81ee856e"}]', '29e1055952f6d8a52bf74634b9e70b31b3d234c53a8798668d7a96f1b71e62cc');
INSERT INTO pit.journal VALUES ('b9992ebd79b5', 46, '1f1670bc57cd4af6bb0a706175391a38', '2026-12-26T22:39:42.285+00:00', 'script', 0, 'Dealer 1', '', 'round:4', '{"type":"key_roll","faces":[4,5]}', '[{"type":"dice_accepted","faces":[4,5],"source":"manual","photo":null},{"type":"rolled","faces":[4,5],"results":[{"seat":1,"wager":"jump","cents":3000},{"seat":2,"wager":"jump","cents":600},{"seat":3,"wager":"jump","cents":600}]},{"type":"posted","transfers":[["tray","seat:1",3000],["tray","seat:2",600],["tray","seat:3",600]]}]', 'f27c29fb61c97725e93587f81fe707a39e2ad3e3a7c708cc24de71b89720fa8f');
INSERT INTO pit.journal VALUES ('b9992ebd79b5', 47, '2be2fdb8b15648fdb4371a64d1f7cca9', '2026-12-26T22:39:42.285+00:00', 'script', 0, 'Dealer 1', '', 'round:4', '{"type":"paid","roll_next":true}', '[{"type":"payout_made"},{"type":"roll_armed","roll_id":"7eb2f3da63ac"}]', '41478ed343439b8d189941dae2f194ded8083dd745ccbc1e258bdf691c988b1d');
INSERT INTO pit.journal VALUES ('b9992ebd79b5', 48, '7e4ceadffa0c44fe961ca8cc6ccb6cc5', '2026-12-26T22:39:42.285+00:00', 'script', 0, 'Dealer 1', '', 'round:4', '{"type":"key_roll","faces":[1,6]}', '[{"type":"dice_accepted","faces":[1,6],"source":"manual","photo":null},{"type":"rolled","faces":[1,6],"results":[{"seat":1,"wager":"out","cents":-5000},{"seat":2,"wager":"out","cents":-1000},{"seat":3,"wager":"out","cents":-1000},{"seat":2,"wager":"doubles","cents":-500}]},{"type":"posted","transfers":[["seat:1","tray",5000],["seat:2","tray",1000],["seat:3","tray",1000],["seat:2","tray",500]]}]', '86a6207ba4fa7c5b2aefbe93b681668e6be61e4da220df521c15f9cd360ac4d2');
INSERT INTO pit.journal VALUES ('b9992ebd79b5', 49, '65fa4e1d82444fa2b7a203e90c17256b', '2026-12-26T22:39:42.285+00:00', 'script', 0, 'Dealer 1', '', 'round:4', '{"type":"paid","roll_next":true}', '[{"type":"payout_made"},{"type":"round_finished","round":{"number":4,"point":1,"shooter":1,"pay_table":{"jump":[3,5],"out":[1,1],"side_bets":{"doubles":{"one":[1,1],"two":[3,1],"two_same":[8,1],"three":[20,1],"three_same":[300,1]}}},"bets":{"1":{"stake_cents":5000,"side_cents":{}},"2":{"stake_cents":1000,"side_cents":{"doubles":500}},"3":{"stake_cents":1000,"side_cents":{}}},"rolls":[[4,5],[1,6]],"results":[{"seat":1,"wager":"jump","cents":3000},{"seat":2,"wager":"jump","cents":600},{"seat":3,"wager":"jump","cents":600},{"seat":1,"wager":"out","cents":-5000},{"seat":2,"wager":"out","cents":-1000},{"seat":3,"wager":"out","cents":-1000},{"seat":2,"wager":"doubles","cents":-500}],"status":"finished"}}]', 'afe01903a764273b8aef99729cef2ecf3ace8ace8386860a302dfe5d9f7c8982');


--
-- Data for Name: managers; Type: TABLE DATA; Schema: pit; Owner: -
--

INSERT INTO pit.managers VALUES ('Manager 1', 'scrypt:32768:8:1$GeHAbkvEVnQlvDIJ$5816608db37996b1a46c2f5a3de315359e78b2bc3f682a936c7320745a5bc46e0bdba85c9e5c379f00c6f8e6594fe7c9c3a694ed5bb2fdafc043722f3051dbf0');


--
-- Data for Name: roles; Type: TABLE DATA; Schema: pit; Owner: -
--



--
-- Data for Name: tables; Type: TABLE DATA; Schema: pit; Owner: -
--

INSERT INTO pit.tables VALUES ('b9992ebd79b5', false, 'Table 1', 'casino', true, 'Dealer 1', NULL, false, '{}', 0, '2026-12-25 22:33:43.631278+00', NULL, NULL, NULL);


--
-- Data for Name: takings; Type: TABLE DATA; Schema: pit; Owner: -
--

INSERT INTO pit.takings VALUES ('b9992ebd79b5', '2026-12-25 22:36:00+00', 1, 6500, 0, 0, 6500);
INSERT INTO pit.takings VALUES ('b9992ebd79b5', '2026-12-25 22:33:00+00', 1, -12600, 0, 0, -12600);
INSERT INTO pit.takings VALUES ('b9992ebd79b5', '2026-12-25 22:35:00+00', 1, 14500, 0, 0, 14500);
INSERT INTO pit.takings VALUES ('b9992ebd79b5', '2026-12-26 22:39:00+00', 1, 3300, 0, 0, 2800);
INSERT INTO pit.takings VALUES ('b9992ebd79b5', '2026-12-25 22:39:00+00', 0, 0, 1000, 0, 1000);
INSERT INTO pit.takings VALUES ('b9992ebd79b5', '2026-12-25 22:38:00+00', 0, 30600, 0, 20000, 12600);


--
-- Data for Name: version; Type: TABLE DATA; Schema: pit; Owner: -
--

INSERT INTO pit.version VALUES (1);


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
-- Name: tables tables_pkey; Type: CONSTRAINT; Schema: pit; Owner: -
--

ALTER TABLE ONLY pit.tables
    ADD CONSTRAINT tables_pkey PRIMARY KEY (id);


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
-- PostgreSQL database dump complete
--


