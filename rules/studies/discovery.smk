# Discovery: which sounds carry meaning, in any language.

DISCOVERY = SETTINGS.discovery
other_spaces = lambda w: PLAN.other_spaces(w.space, DISCOVERY.confirming())


use rule step as select_words with:
    input:
        vectors=VECTORS,
        lexicon=LEXICON,
        roots=ROOTS,
        step=step(
            "lexicon.selection:select_words",
            SOURCE,
            DISCOVERY,
            VOWELS,
            shared="discovery.selection",
        ),
    output:
        selection="results/discovery/{space}/selection.parquet",
        dropped="results/discovery/{space}/dropped/words.parquet",


use rule step as list_units with:
    input:
        selection="results/discovery/{space}/selection.parquet",
        step=step(
            "studies.discovery.units:list_units",
            DISCOVERY,
            lambda w: {"syllables": DISCOVERY.syllables_in(SETTINGS.spaces[w.space])},
        ),
    output:
        table="results/discovery/{space}/work/units.parquet",
        untested="results/discovery/{space}/untested.parquet",
        dropped="results/discovery/{space}/dropped/units.parquet",


use rule step as permute_units with:
    input:
        vectors=VECTORS,
        selection="results/discovery/{space}/selection.parquet",
        units="results/discovery/{space}/work/units.parquet",
        step=step("studies.discovery.calibrated:permute_units", DISCOVERY),
    output:
        null="results/discovery/{space}/null.parquet",
        members="results/discovery/{space}/members.parquet",
        word_scores="results/discovery/{space}/word_scores.parquet",
        tests="results/discovery/{space}/work/tests.parquet",
    threads: 2
    resources:
        mem_mb=scaled(700, selection=300, units=SETTINGS.permutations / 3),
        runtime=scaled(10, units=SETTINGS.permutations / 200),


use rule step as retest_units with:
    input:
        selection="results/discovery/{space}/selection.parquet",
        units="results/discovery/{space}/work/units.parquet",
        tests="results/discovery/{space}/work/tests.parquet",
        vectors=lambda w: expand(VECTORS, space=other_spaces(w)),
        lexicons=lambda w: expand(LEXICON, space=other_spaces(w)),
        step=step(
            "studies.discovery.elsewhere:retest_units",
            DISCOVERY,
            lambda w: {"spaces": other_spaces(w)},
        ),
    output:
        table="results/discovery/{space}/work/elsewhere.parquet",


use rule step as label_units with:
    input:
        vectors=VECTORS,
        selection="results/discovery/{space}/selection.parquet",
        units="results/discovery/{space}/work/units.parquet",
        step=step("studies.discovery.labels:label_units", DISCOVERY, shared="discovery.labels"),
    output:
        table="results/discovery/{space}/work/labels.parquet",
    wildcard_constraints:
        space=PLAN.named("spaces", lambda each: not each.glosses),


use rule step as label_by_glosses with:
    input:
        vectors=VECTORS,
        terms=TERMS,
        selection="results/discovery/{space}/selection.parquet",
        units="results/discovery/{space}/work/units.parquet",
        step=step("studies.discovery.labels:label_by_glosses", DISCOVERY, shared="discovery.labels"),
    output:
        table="results/discovery/{space}/work/labels.parquet",
    wildcard_constraints:
        space=DICTIONARIES,


use rule step as flip_pairs with:
    input:
        vectors=VECTORS,
        selection="results/discovery/{space}/selection.parquet",
        step=step("studies.discovery.contrasts:flip_pairs", DISCOVERY),
    output:
        tests="results/discovery/{space}/work/shifts.parquet",
        pairs="results/discovery/{space}/pairs.parquet",
        dropped="results/discovery/{space}/dropped/contrasts.parquet",
    resources:
        mem_mb=scaled(700, selection=300),
        runtime=scaled(10 + SETTINGS.permutations / 20_000),


use rule step as label_contrasts with:
    input:
        vectors=VECTORS,
        terms=of_dictionary(TERMS),
        selection="results/discovery/{space}/selection.parquet",
        tests="results/discovery/{space}/work/shifts.parquet",
        pairs="results/discovery/{space}/pairs.parquet",
        step=step("studies.discovery.labels:label_contrasts", DISCOVERY),
    output:
        table="results/discovery/{space}/work/contrasts.parquet",


use rule step as report_units with:
    input:
        tests="results/discovery/{space}/work/tests.parquet",
        labels="results/discovery/{space}/work/labels.parquet",
        elsewhere="results/discovery/{space}/work/elsewhere.parquet",
        selection="results/discovery/{space}/selection.parquet",
        step=step("studies.discovery.findings:report_units", DISCOVERY),
    output:
        units="results/discovery/{space}/units.parquet",
        confirmations="results/discovery/{space}/confirmations.parquet",
        stimuli="results/discovery/{space}/stimuli.parquet",
        balance="results/discovery/{space}/balance.parquet",
    localrule: True


use rule step as correlate_distances with:
    input:
        vectors=VECTORS,
        selection="results/discovery/{space}/selection.parquet",
        step=step("studies.discovery.systematicity:correlate_distances", DISCOVERY),
    output:
        tests="results/discovery/{space}/work/mantel.parquet",
        null="results/discovery/{space}/mantel_null.parquet",
    threads: 2
    resources:
        mem_mb=scaled(700 + DISCOVERY.mantel_words**2 / 40_000),
        runtime=scaled(10 + SETTINGS.permutations * DISCOVERY.mantel_words**2 / 2e10),


use rule step as discovery_claims with:
    input:
        units="results/discovery/{space}/units.parquet",
        untested="results/discovery/{space}/untested.parquet",
        selection="results/discovery/{space}/selection.parquet",
        mantel="results/discovery/{space}/mantel.parquet",
        contrasts="results/discovery/{space}/contrasts.parquet",
        unglossed=of_dictionary(UNGLOSSED),
        step=step("studies.discovery.claims:state_claims", SOURCE),
    output:
        **PLAN.verdicts("discovery"),
    localrule: True


# For the target `calibration`.


use rule step as try_discovery_tests with:
    input:
        vectors=VECTORS,
        selection="results/discovery/{space}/selection.parquet",
        units="results/discovery/{space}/work/units.parquet",
        step=step("studies.discovery.placebos:try_discovery_tests", TRYING, DISCOVERY),
    output:
        trials="results/discovery/{space}/calibration/trials.parquet",
    resources:
        **TRYING_NEEDS,


use rule step as try_contrast_tests with:
    input:
        vectors=VECTORS,
        selection="results/discovery/{space}/selection.parquet",
        step=step("studies.discovery.contrast_placebos:try_contrast_tests", TRYING, DISCOVERY),
    output:
        trials="results/discovery/{space}/calibration/contrasts.parquet",
    resources:
        **TRYING_NEEDS,
