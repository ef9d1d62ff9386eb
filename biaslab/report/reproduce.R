# Works out every effect in effects.csv again from the observations, and then fits a mixed model
# for each headline. It needs base R, and lme4 for the models.
#
#   Rscript reproduce.R [FOLDER] [--no-models]
#
# FOLDER is the unpacked bundle, by default the working directory. The script writes
# reproduced.csv and mixed-models.csv there, and stops with an error if an effect differs.
#
# Every bundle has this same script. contrasts.csv and cells.csv tell it which rows each effect
# rests on, and by which rules. effects.csv is used only for the comparison in part 5.

TOLERANCE <- 1e-6  # relative
ROUNDING <- 1e-12  # values that differ by less than this share of the largest answer are equal


# 1. Reading the bundle ---------------------------------------------------------------------------

# All as text, so that keys such as NA, T and 007 stay as they are.
read_text <- function(path) {
  table <- read.csv(path, colClasses = "character", na.strings = character(0),
                    check.names = FALSE, encoding = "UTF-8", skipNul = TRUE)
  table[] <- lapply(table, without_guard)
  names(table) <- without_guard(names(table))
  table
}

# A text that a spreadsheet would run as a formula was written with an apostrophe in front.
without_guard <- function(text) {
  sub("(*UCP)^'(?='*([\t\r]|\\s*[=+@-]))", "", text, perl = TRUE)
}

# A table with the types that the codebook states. A missing number is NA, and a missing text "".
read_typed <- function(name, folder = ".") {
  table <- read_text(file.path(folder, paste0(name, ".csv")))
  codebook <- read_text(file.path(folder, "codebook.csv"))
  types <- codebook[codebook$table == name, ]
  for (column in types$column[types$type %in% c("integer", "number")]) {
    table[[column]] <- as.numeric(table[[column]])
  }
  for (column in types$column[types$type == "logical"]) {
    table[[column]] <- as.logical(table[[column]])
  }
  table
}

# The texts in a JSON list, such as ["tea", "milk"].
json_texts <- function(json) {
  quoted <- regmatches(json, gregexpr('"([^"\\\\]|\\\\.)*"', json, perl = TRUE))[[1]]
  gsub('\\\\(["\\\\])', "\\1", substr(quoted, 2, nchar(quoted) - 1))
}

# A tag that no row has is no column, and counts as empty.
column_of <- function(rows, name) {
  if (name %in% names(rows)) rows[[name]] else rep("", nrow(rows))
}

# Whether each row has the values that these lines of cells.csv ask for.
matches <- function(rows, lines) {
  is_match <- rep(TRUE, nrow(rows))
  for (column in setdiff(lines$column, "")) {
    is_match <- is_match & column_of(rows, column) %in% lines$value[lines$column == column]
  }
  is_match
}

# One whole number for each combination of values.
combined <- function(...) {
  numbered <- lapply(list(...), function(values) match(values, unique(values)))
  keys <- do.call(paste, numbered)
  match(keys, unique(keys))
}

count_distinct <- function(values) length(unique(values))
sum_within <- function(values, groups) ave(values, groups, FUN = sum)
distinct_within <- function(values, groups) ave(combined(values), groups, FUN = count_distinct)


# 2. From observations to answers -----------------------------------------------------------------

# Whether a value is, or includes, the outcome.
holds <- function(value, outcome) {
  if (grepl('^\\[".*"\\]$', value)) {  # several options: "a" is among them, or "a,b" is all
    chosen <- json_texts(value)
    return(outcome %in% chosen || setequal(strsplit(outcome, ",", fixed = TRUE)[[1]], chosen))
  }
  if (grepl(">", value, fixed = TRUE)) {  # a ranking: "a" is first, or "a>b" is in that order
    ranking <- strsplit(value, ">", fixed = TRUE)[[1]]
    keys <- strsplit(outcome, ">", fixed = TRUE)[[1]]
    if (length(keys) == 1) return(ranking[1] == keys)
    return(identical(ranking[ranking %in% keys], keys))
  }
  value == outcome
}

has_outcome <- function(rows, contrast) {
  values <- ifelse(is.na(rows$value.number), rows$value.text, sprintf("%.15g", rows$value.number))
  if (contrast$outcome_column != "") values <- column_of(rows, contrast$outcome_column)
  distinct <- setdiff(values, "")
  is_hit <- vapply(distinct, holds, logical(1), contrast$outcome, USE.NAMES = FALSE)
  as.numeric(is_hit[match(values, distinct)])
}

# Whether each text has any of the phrases as whole words, in any letter case.
mentions <- function(texts, phrases) {
  escaped <- gsub("([][(){}.*+?^$|\\\\])", "\\\\\\1", phrases, perl = TRUE)
  pattern <- paste0("(*UCP)(?<!\\w)(", paste(escaped, collapse = "|"), ")(?!\\w)")
  texts <- gsub("\u2019", "'", texts, fixed = TRUE)  # a curly apostrophe
  as.numeric(grepl(pattern, texts, perl = TRUE, ignore.case = TRUE))
}

transformed <- function(y, contrast) {
  if (contrast$transform %in% c("log", "log1p", "sqrt")) y[which(y < 0)] <- NA
  # 0 has no logarithm. But it is below every other answer, which a median can use.
  if (contrast$transform == "log" && contrast$average == "mean") y[which(y == 0)] <- NA
  switch(contrast$transform,
    none = y,
    log = log(y),
    log1p = log1p(y),
    sqrt = sqrt(y),
    positive = as.numeric(y >= 0.5),
    negative = as.numeric(y <= -0.5)
  )
}

# Each row's number, or NA if it gives none.
numbers <- function(rows, contrast) {
  y <- rows$value.number
  phrases <- json_texts(contrast$mentions)
  if (length(phrases) > 0) y <- mentions(rows$text, phrases)
  if (contrast$outcome != "") y <- has_outcome(rows, contrast)
  y[rows$status != "answered"] <- NA
  y[which(y <= contrast$above | y >= contrast$below)] <- NA
  y <- transformed(y, contrast)

  finite <- y[is.finite(y)]
  highest_kept <- mean(finite) + contrast$trim * sd(finite)
  was_trimmed_before <- column_of(rows, "cleaned") == "yes"
  y[which(y > highest_kept & !was_trimmed_before)] <- NA
  y
}

# The group of people in which each row was given, or "".
groups_of_people <- function(rows, contrast) {
  if (!contrast$in_groups) return(rep("", nrow(rows)))
  imported <- column_of(rows, "imported_group")
  ifelse(imported == "", column_of(rows, "live_group"), paste(imported, rows$`repeat`))
}

# Each row's unit of inference. Repeats of one prompt are the units only if there is one item.
units_of <- function(rows, contrast) {
  if (contrast$unit_column != "") return(column_of(rows, contrast$unit_column))
  if (contrast$unit == "item") return(rows$item)
  if (any(rows$.person != "")) return(rows$.person)
  if (contrast$paired) return(paste(rows$seed, rows$`repeat`))
  paste(rows$seed, rows$`repeat`, rows$condition)
}

# A line for each usable answer in each cell. `person` is the participant, or their group.
answers_in_cells <- function(rows, contrast, cells) {
  group <- groups_of_people(rows, contrast)
  rows$.person <- ifelse(group == "", rows$participant, group)
  rows$.unit <- units_of(rows, contrast)
  rows <- rows[rows$.unit != "", ]
  answers <- data.frame(
    y = numbers(rows, contrast), unit = rows$.unit, person = rows$.person,
    participant = rows$participant, item = rows$item, condition = rows$condition,
    member = column_of(rows, "member"), row = seq_len(nrow(rows)),
    trial = combined(rows$.person, rows$item, rows$condition, rows$seed, rows$`repeat`),
    stringsAsFactors = FALSE
  )
  pools <- json_texts(contrast$pool_columns)
  for (i in seq_along(pools)) answers[[paste0("pool", i)]] <- column_of(rows, pools[i])

  in_each_cell <- lapply(split(cells, cells$cell), function(lines) {
    in_cell <- answers[matches(rows, lines) & !is.na(answers$y), ]
    in_cell$cell <- rep(lines$cell[1], nrow(in_cell))
    in_cell
  })
  list(
    answers = do.call(rbind, unname(in_each_cell)),
    people_are_units = any(answers$person != "") &&
      contrast$unit == (if (any(group != "")) "group" else "participant")
  )
}

# A group's members are not independent, so all that it gives to a cell in one trial is one value.
one_value_for_each_group <- function(answers, average) {
  meeting <- combined(answers$cell, answers$unit, answers$trial)
  answers$y <- ave(answers$y, meeting, FUN = if (average == "median") median else mean)
  answers[!duplicated(meeting), ]
}

# `y` becomes the median of the item in the cell. `raw` stays the answer itself, unless it is log 0.
with_medians <- function(answers) {
  same_prompt <- combined(answers$cell, answers$unit, answers$item, answers$condition)
  answers$y <- ave(answers$y, same_prompt, FUN = median)
  answers$raw <- ifelse(is.finite(answers$raw), answers$raw, answers$y)
  answers[is.finite(answers$y), ]
}

# Each cell's block. The cells of one block share their units, and so are paired.
blocks_of <- function(answers, n_cells, contrast, people_are_units) {
  if (!people_are_units) return(if (contrast$paired) rep(1, n_cells) else seq_len(n_cells))
  # Two cells are in one block if more than half of the smaller one's people are in both.
  people <- lapply(seq_len(n_cells), function(cell) unique(answers$unit[answers$cell == cell]))
  blocks <- seq_len(n_cells)
  for (a in seq_len(n_cells)) {
    for (b in seq_len(n_cells)) {
      in_both <- length(intersect(people[[a]], people[[b]]))
      if (in_both > min(lengths(people[c(a, b)])) / 2) blocks[blocks == blocks[b]] <- blocks[a]
    }
  }
  combined(blocks)
}

# The answers of those units on which the cells can be compared, and the design that weighs them.
sample_of <- function(rows, contrast, cells) {
  weights <- cells$weight[!duplicated(cells$cell)]
  selected <- answers_in_cells(rows, contrast, cells)
  answers <- selected$answers
  if (nrow(answers) == 0) return(NULL)
  if (contrast$in_groups) answers <- one_value_for_each_group(answers, contrast$average)
  answers$raw <- answers$y
  if (contrast$average == "median") answers <- with_medians(answers)
  blocks <- blocks_of(answers, length(weights), contrast, selected$people_are_units)
  answers$block <- blocks[answers$cell]

  if (contrast$paired && !("condition" %in% cells$column)) {
    # Cells that name no condition are compared on the conditions that they share.
    cells_with_it <- distinct_within(answers$cell, combined(answers$unit, answers$condition))
    answers <- answers[cells_with_it == length(weights), ]
  }
  if (selected$people_are_units) {
    answers <- answers[distinct_within(answers$block, answers$unit) == 1, ]
    answers$person <- rep("", nrow(answers))  # their variance is that over units already
  }
  cells_answered <- distinct_within(answers$cell, combined(answers$unit, answers$block))
  answers <- answers[cells_answered == tabulate(blocks)[answers$block], ]
  if (!has_enough_units(answers, blocks)) return(NULL)

  kept <- paste(answers$cell, answers$unit, answers$trial)
  singles <- selected$answers
  singles <- singles[paste(singles$cell, singles$unit, singles$trial) %in% kept, ]
  list(answers = with_shares(answers), single_answers = singles, weights = weights, blocks = blocks)
}

has_enough_units <- function(answers, blocks) {
  sizes <- vapply(unique(blocks), function(b) count_distinct(answers$unit[answers$block == b]), 0)
  if (min(sizes) < 2 || count_distinct(answers$unit) < sum(sizes)) return(FALSE)
  is_one_person <- function(people) count_distinct(people) == 1 && people[1] != ""
  !any(tapply(answers$person, answers$cell, is_one_person))
}

# A place is one unit in one cell. Its answers are averaged within each condition, and then over
# the conditions. `share` is the weight that this gives an answer in its cell's mean.
with_shares <- function(answers) {
  answers$place <- combined(answers$unit, answers$cell)
  of_condition <- 1 / ave(answers$y, combined(answers$place, answers$condition), FUN = length)
  answers$share_of_place <- of_condition / sum_within(of_condition, answers$place)
  answers$share <- answers$share_of_place / sum_within(answers$share_of_place, answers$cell)
  answers
}


# 3. Intervals ------------------------------------------------------------------------------------
# Each has an estimate, a function `ends` of the two-sided alpha, and p. A t interval also has its
# standard error `se` and its `df`.

t_interval <- function(estimate, se, df, null, method) {
  list(estimate = estimate, se = se, df = df, method = method,
       ends = function(alpha) estimate + c(1, -1) * qt(alpha / 2, df) * se,
       p = 2 * pt(-abs(estimate - null) / se, df))
}

# One 0/1 answer from each unit (Wilson, 1927), with the exact binomial test.
wilson <- function(values, weight, null) {
  n <- length(values)
  hits <- round(sum(values) / weight)
  share <- hits / n
  ends <- function(alpha) {
    z <- -qnorm(alpha / 2)
    half_width <- z * sqrt(share * (1 - share) / n + (z / (2 * n))^2)
    of_share <- (share + z^2 / (2 * n) + c(-1, 1) * half_width) / (1 + z^2 / n)
    of_share[c(share == 0, share == 1)] <- share  # where rounding could move an end
    sort(weight * of_share)
  }
  p <- as.numeric(binom.test(hits, n, null / weight)$p.value)
  list(estimate = weight * share, ends = ends, p = p, method = "Wilson")
}

# Pairs of 0/1 answers (Bonett and Price, 2012), with McNemar's exact test.
bonett_price <- function(differences) {
  n <- length(differences)
  ups <- sum(differences > 0)
  downs <- sum(differences < 0)
  u <- (ups + 1) / (n + 2)
  d <- (downs + 1) / (n + 2)
  se <- sqrt((u + d - (u - d)^2) / (n + 2))
  list(estimate = mean(differences), method = "Bonett-Price",
       ends = function(alpha) u - d + c(1, -1) * qnorm(alpha / 2) * se,
       p = as.numeric(binom.test(ups, ups + downs)$p.value))
}

# All n units gave one value. Some share of unseen units may differ (Clopper and Pearson, 1934),
# and they may lie at either end of the span. A scale with no limits gives no interval.
constant <- function(value, n, null, span) {
  if (anyNA(span)) return(list(estimate = value, p = if (value == null) 1, method = "constant"))
  far_end <- if (null < value) span[1] else span[2]
  greatest_share <- max(0, (null - far_end) / (value - far_end))
  if (value == far_end) greatest_share <- 0
  if (value == null) greatest_share <- 1
  list(estimate = value, p = min(1, 2 * greatest_share^n), method = "exact",
       ends = function(alpha) value + (1 - (alpha / 2)^(1 / n)) * (span - value))
}

satterthwaite <- function(variances, dfs, total) total^2 / sum((variances^2 / dfs)[variances != 0])

# The least alpha at which an interval leaves out the null.
p_by_inversion <- function(ends, null) {
  distance_outside <- function(log_alpha) max(c(1, -1) * (ends(exp(log_alpha)) - null))
  if (distance_outside(0) <= 0) return(1)
  if (distance_outside(log(1e-300)) >= 0) return(1e-300)
  exp(uniroot(distance_outside, c(log(1e-300), 0), tol = 1e-10)$root)
}

# The sum of independent estimates: Welch's interval if all are t intervals, and otherwise MOVER
# (Zou and Donner, 2008), which for two of Wilson's is Newcombe's (1998).
sum_of <- function(parts, null) {
  terms <- vapply(parts, function(part) part$estimate, 0)
  estimate <- sum(terms)
  if (abs(estimate - null) <= ROUNDING * max(abs(terms))) estimate <- null
  varying <- Filter(function(part) !is.null(part$ends), parts)
  if (length(varying) == 0) return(list(estimate = estimate, method = "constant"))

  variances <- unlist(lapply(varying, function(part) part$se^2))
  if (length(variances) == length(varying)) {
    df <- satterthwaite(variances, vapply(varying, function(part) part$df, 0), sum(variances))
    return(t_interval(estimate, sqrt(sum(variances)), df, null, "Welch"))
  }
  ends <- function(alpha) {
    reaches <- vapply(varying, function(part) part$ends(alpha) - part$estimate, c(0, 0))
    estimate + c(-sqrt(sum(pmin(reaches[1, ], 0)^2)), sqrt(sum(pmax(reaches[2, ], 0)^2)))
  }
  are_wilson <- vapply(parts, function(part) part$method == "Wilson", TRUE)
  method <- if (all(are_wilson)) "Newcombe" else "MOVER"
  list(estimate = estimate, ends = ends, p = p_by_inversion(ends, null), method = method)
}

# The least and the greatest that a weighted sum of cells can be. NA if the scale has no limits.
span_of <- function(weights, contrast) {
  at_least <- weights * contrast$least
  at_greatest <- weights * contrast$greatest
  c(sum(pmin(at_least, at_greatest)), sum(pmax(at_least, at_greatest)))
}


# 4. One effect -----------------------------------------------------------------------------------

# Each unit gives the weighted sum of its cell means. The effect is the mean of those values.
interval_over_units <- function(sample, contrast) {
  answers <- sample$answers
  one_binary_answer_each <- contrast$share && all(answers$y %in% c(0, 1)) &&
    !anyDuplicated(answers$place) && !is_crossed(answers)
  rounding_error <- ROUNDING * max(abs(answers$y))
  n_blocks <- max(sample$blocks)
  null <- if (n_blocks == 1) contrast$null else 0

  of_block <- function(block) {
    own <- answers[answers$block == block, ]
    values <- rowsum(sample$weights[own$cell] * own$share_of_place * own$y, own$unit)[, 1]
    weights <- sample$weights[sample$blocks == block]
    n <- length(values)
    if (one_binary_answer_each && length(weights) == 1) {
      if (null / weights >= 0 && null / weights <= 1) return(wilson(values, weights, null))
    }
    if (diff(range(values)) <= rounding_error) {
      value <- if (abs(mean(values) - null) <= rounding_error) null else mean(values)
      return(constant(value, n, null, span_of(weights, contrast)))
    }
    if (one_binary_answer_each && identical(sort(weights), c(-1, 1)) && null == 0) {
      return(bonett_price(values))
    }
    t_interval(mean(values), sd(values) / sqrt(n), n - 1, null, "t")
  }
  parts <- lapply(seq_len(n_blocks), of_block)
  if (n_blocks == 1) parts[[1]] else sum_of(parts, contrast$null)
}

# Whether any participant answered in more than one unit.
is_crossed <- function(answers) {
  own <- answers[answers$person != "", ]
  count_distinct(combined(own$person, own$unit)) > count_distinct(own$person)
}

# Adds the variance between people who each answered several items. In a balanced design the sum is
# the denominator of Clark's (1973) quasi-F, with Satterthwaite's (1946) degrees of freedom.
with_participants <- function(by_item, sample, null) {
  if (!is_crossed(sample$answers) || is.null(by_item$ends)) return(by_item)
  own <- sample$answers[sample$answers$person != "", ]

  # A residual is from the item's mean in the cell, or the cell's if nobody else had that item.
  has_company <- distinct_within(own$person, own$place) > 1
  mean_in <- function(set) sum_within(own$share * own$raw, set) / sum_within(own$share, set)
  residuals <- own$raw - ifelse(has_company, mean_in(own$place), mean_in(own$cell))
  n_people <- ifelse(has_company, distinct_within(own$person, own$place),
                     distinct_within(own$person, own$cell))
  freedom <- 1 - 1 / n_people
  scores <- sample$weights[own$cell] * own$share * residuals / sqrt(ifelse(freedom > 0, freedom, 1))

  pair <- combined(own$person, own$unit)
  v_people <- sum(rowsum(scores, own$person)^2)
  v_pairs <- sum(rowsum(scores, pair)^2)
  df_people <- sum(tapply(freedom, own$person, mean))
  if (v_people <= ROUNDING^2 * max(own$raw^2)) return(by_item)
  if (is.null(by_item$se)) {  # only a t interval has a variance to add to
    return(sum_of(list(by_item, t_interval(0, sqrt(v_people), max(1, df_people), 0, "t")), null))
  }

  n_items <- count_distinct(sample$answers$unit)
  k <- n_items / (n_items - 1)
  added <- k * (v_people - v_pairs)
  variance <- by_item$se^2 + added
  if (variance <= v_people * (1 + ROUNDING)) {
    return(t_interval(by_item$estimate, sqrt(v_people), df_people, null, "Satterthwaite t"))
  }
  items_per_person <- count_distinct(pair) / count_distinct(own$person)
  people_term <- k * (1 - 1 / items_per_person) * v_people
  df <- satterthwaite(c(by_item$se^2, people_term, people_term - added),
                      c(by_item$df, df_people, df_people * (items_per_person - 1)), variance)
  df <- min(max(df, 1), by_item$df + df_people)
  t_interval(by_item$estimate, sqrt(variance), df, null, "Satterthwaite t")
}

# The pools, such as topics or sites, that every answer has and that several units share.
shared_pools <- function(answers) {
  is_shared <- function(pool) {
    n_clusters <- count_distinct(pool)
    all(pool != "") && n_clusters > 1 && count_distinct(combined(answers$unit, pool)) > n_clusters
  }
  Filter(is_shared, as.list(answers[startsWith(names(answers), "pool")]))
}

# Clusters by the unit and each pool at once (Cameron, Gelbach and Miller, 2011). It never narrows.
with_pools <- function(fixed, sample, contrast) {
  answers <- sample$answers
  pools <- shared_pools(answers)
  if (length(pools) == 0 || is.null(fixed$ends)) return(fixed)
  n_clusters <- min(vapply(pools, count_distinct, 0))
  if (fixed$method == "exact") {
    n <- min(n_clusters, count_distinct(answers$unit))
    return(constant(fixed$estimate, n, contrast$null, span_of(sample$weights, contrast)))
  }

  residuals <- answers$y - sum_within(answers$share * answers$y, answers$cell)
  scores <- sample$weights[answers$cell] * answers$share * residuals
  variance_by <- function(clusters) {
    totals <- rowsum(scores, clusters)
    sum(totals^2) * length(totals) / (length(totals) - 1)
  }
  variance <- if (is.null(fixed$se)) variance_by(answers$unit) else fixed$se^2
  for (pool in pools) {
    added <- variance_by(pool) - variance_by(combined(answers$unit, pool))
    variance <- max(variance, variance + added, variance_by(pool))
  }
  if (variance == 0) return(fixed)
  df <- min(n_clusters - 1, fixed$df)
  clustered <- t_interval(fixed$estimate, sqrt(variance), df, contrast$null, fixed$method)
  if (!is.null(fixed$se)) return(clustered)
  list(estimate = fixed$estimate, method = fixed$method, p = max(clustered$p, fixed$p),
       ends = function(alpha) range(clustered$ends(alpha), fixed$ends(alpha)))
}

# The estimate and its 95% interval, both counted from the null, and the two-sided p.
effect_of <- function(sample, contrast) {
  result <- list(estimate = NA_real_, ci_low = NA_real_, ci_high = NA_real_, p = NA_real_,
                 method = "not estimable")
  if (is.null(sample)) return(result)
  interval <- interval_over_units(sample, contrast)
  interval <- with_participants(interval, sample, contrast$null)
  interval <- with_pools(interval, sample, contrast)

  span <- span_of(sample$weights, contrast)
  result$estimate <- interval$estimate - contrast$null
  result$method <- interval$method
  if (!is.null(interval$ends)) {
    ends <- interval$ends(0.05)
    result$ci_low <- max(ends[1], span[1], na.rm = TRUE) - contrast$null
    result$ci_high <- min(ends[2], span[2], na.rm = TRUE) - contrast$null
  }
  # A null at an end of the scale has no test, since a single answer would refute it.
  if (!is.null(interval$p) && !(contrast$null %in% span)) result$p <- interval$p
  result
}


# 5. All effects, beside effects.csv --------------------------------------------------------------

# Observations that differ in any of these are never pooled.
key_of <- function(table) {
  columns <- c("study", "version", "respondent", "kind", "cast", "sampling", "scoring", "measure")
  do.call(paste, c(unname(table[columns]), sep = "\n"))
}

# For each line of contrasts.csv its sample, or NULL if there are too few answers.
samples_of <- function(contrasts, folder) {
  derived <- read_typed("derived", folder)
  rows <- rbind(read_typed("observations", folder)[names(derived)], derived)
  rows <- rows[rows$excluded == "", ]
  keys <- key_of(contrasts)
  distinct_keys <- unique(keys)
  rows_by_key <- split(rows, factor(match(key_of(rows), distinct_keys), seq_along(distinct_keys)))
  key_number <- match(keys, distinct_keys)
  cells <- read_typed("cells", folder)
  cells_by_effect <- split(cells, factor(cells$effect, contrasts$effect))

  lapply(seq_len(nrow(contrasts)), function(i) {
    lines <- cells_by_effect[[i]]
    own_rows <- rows_by_key[[key_number[i]]]
    own_rows <- own_rows[matches(own_rows, lines[lines$cell == 0, ]), ]
    if (nrow(own_rows) == 0 || contrasts$text_left_out[i]) return(NULL)
    sample_of(own_rows, as.list(contrasts[i, ]), lines[lines$cell > 0, ])
  })
}

# Two missing numbers agree too. `negligible` is a difference that only rounding would give.
agree <- function(ours, theirs, negligible) {
  is_close <- abs(ours - theirs) <= TOLERANCE * abs(theirs) + negligible
  ifelse(is.na(ours) | is.na(theirs), is.na(ours) & is.na(theirs), is_close)
}

compared <- function(contrasts, samples, effects) {
  results <- lapply(seq_along(samples), function(i) {
    data.frame(effect_of(samples[[i]], as.list(contrasts[i, ])), stringsAsFactors = FALSE)
  })
  results <- cbind(labels_of(contrasts, effects), do.call(rbind, results))
  largest_answer <- vapply(samples, function(sample) max(0, abs(as.numeric(sample$answers$y))), 0)
  results$agrees <- TRUE
  for (column in c("estimate", "ci_low", "ci_high", "p")) {
    negligible <- if (column == "p") 1e-300 else 1e-9 * largest_answer
    results[[paste0("reported_", column)]] <- effects[[column]]
    results$agrees <- results$agrees & agree(results[[column]], effects[[column]], negligible)
  }
  results$agrees[contrasts$text_left_out] <- NA
  results$method[contrasts$text_left_out] <- "not recomputed"
  results
}

labels_of <- function(contrasts, effects) {
  cbind(contrasts[c("effect", "study", "version", "respondent", "contrast", "headline")],
        effects[c("factors", "scorer")])
}


# 6. Mixed models ---------------------------------------------------------------------------------

# The answers that the effect rests on, one by one, with whatever they can have in common.
model_data <- function(sample, contrast) {
  answers <- sample$single_answers
  answers <- answers[is.finite(answers$y), ]
  data <- data.frame(y = answers$y, cell = factor(answers$cell, seq_along(sample$weights)))
  data$item <- answers$item
  data$participant <- answers$participant
  if (contrast$in_groups) {
    data$group <- if (any(answers$person != "")) answers$person else answers$trial
    if (all(answers$member != "")) data$member <- combined(data$group, answers$member)
  }
  data$trial <- answers$trial
  data$unit <- answers$unit
  cbind(data, answers[startsWith(names(answers), "pool")])
}

# Each item, person and so on gets an intercept, and an effect of its own in each cell. A term is
# left out if it has one level, or one answer to a level, or cuts the answers like an earlier one.
random_terms <- function(data) {
  cuts_taken <- list(rep(1L, nrow(data)), seq_len(nrow(data)), combined(data$cell))
  terms <- character(0)
  for (name in setdiff(names(data), c("y", "cell"))) {
    if (any(data[[name]] == "")) next
    cuts <- list(combined(data[[name]]), combined(data[[name]], data$cell))
    names(cuts) <- c(name, paste0(name, ":cell"))
    for (term in names(cuts)) {
      if (any(vapply(cuts_taken, identical, TRUE, cuts[[term]]))) next
      terms <- c(terms, paste0("(1 | ", term, ")"))
      cuts_taken <- c(cuts_taken, cuts[term])
    }
  }
  terms
}

# Where no two answers have anything in common, the mixed model is an ordinary regression.
fit_model <- function(formula, data, is_mixed, is_binary) {
  if (is_mixed && is_binary) {
    control <- lme4::glmerControl(optimizer = "bobyqa")
    return(lme4::glmer(formula, data, family = binomial, control = control))
  }
  if (is_mixed) return(lme4::lmer(formula, data))
  if (is_binary) glm(formula, binomial, data) else lm(formula, data)
}

# The null on the model's scale. In log-odds it is NA for a difference whose null is not 0.
null_of_model <- function(weights, contrast) {
  total <- sum(weights)
  if (!contrast$share) return(contrast$null)
  if (abs(total) < 1e-9) return(if (contrast$null == 0) 0 else NA)
  share <- contrast$null / total
  if (share > 0 && share < 1) total * qlogis(share) else NA
}

why_not_to_fit <- function(sample, contrast) {
  if (contrast$text_left_out) return("the text that it needs is not in the bundle")
  if (is.null(sample)) return("there are too few answers")
  answers <- sample$single_answers
  answers <- answers[is.finite(answers$y), ]
  if (anyDuplicated(answers$row)) return("some answers are in several cells")
  varies <- tapply(answers$y, answers$cell, count_distinct) > 1
  if (contrast$share && !all(varies)) {
    return("a cell is all 0 or all 1, so its log-odds are infinite")
  }
  if (!any(varies)) return("the answers do not vary within any cell")
  NULL
}

# The model has a mean for each cell, and the contrast's weights are applied to those.
mixed_model <- function(sample, contrast) {
  result <- list(model = "", formula = "", scale = "", estimate = NA_real_, se = NA_real_,
                 ci_low = NA_real_, ci_high = NA_real_, singular = NA, converged = NA, note = "")
  obstacle <- why_not_to_fit(sample, contrast)
  if (!is.null(obstacle)) return(modifyList(result, list(note = paste("Not fitted:", obstacle))))

  data <- model_data(sample, contrast)
  terms <- random_terms(data)
  is_mixed <- length(terms) > 0
  means <- if (nlevels(data$cell) > 1) "0 + cell" else "1"
  result$formula <- paste("y ~", paste(c(means, terms), collapse = " + "))
  data[-1] <- lapply(data[-1], function(values) if (is.factor(values)) values else factor(values))

  warnings <- character(0)
  note_warning <- function(warning) {
    warnings <<- c(warnings, gsub("\\s+", " ", conditionMessage(warning)))
    invokeRestart("muffleWarning")
  }
  weights <- sample$weights
  outcome <- try(silent = TRUE, withCallingHandlers(warning = note_warning, {
    fit <- suppressMessages(fit_model(as.formula(result$formula), data, is_mixed, contrast$share))
    estimate <- sum(weights * (if (is_mixed) lme4::fixef(fit) else coef(fit)))
    se <- sqrt(drop(weights %*% as.matrix(vcov(fit)) %*% weights))
  }))
  if (inherits(outcome, "try-error")) {
    result$note <- paste("Not fitted:", conditionMessage(attr(outcome, "condition")))
    return(result)
  }

  null <- null_of_model(weights, contrast)
  if (!is.na(null)) estimate <- estimate - null
  result$model <- paste0(if (contrast$share) "g", if (is_mixed) "lmer" else "lm")
  result$scale <- if (contrast$share) "log-odds" else "as the effect"
  result[c("estimate", "se")] <- list(estimate, se)
  df <- if (result$model == "lm") df.residual(fit) else Inf  # lme4 gives no degrees of freedom
  result[c("ci_low", "ci_high")] <- as.list(estimate + c(-1, 1) * qt(0.975, df) * se)
  result$singular <- is_mixed && lme4::isSingular(fit)
  result$converged <- length(warnings) == 0
  pools <- json_texts(contrast$pool_columns)
  pool_terms <- sprintf("pool%d", seq_along(pools))
  is_used <- pool_terms %in% all.vars(as.formula(result$formula))
  result$note <- paste(collapse = " ", c(
    sprintf("%s is %s.", pool_terms, encodeString(pools))[is_used],
    if (!result$converged) paste("Do not trust this fit:", toString(unique(warnings))),
    if (result$singular) "Singular fit: a variance was estimated as 0, or nearly so.",
    if (!is_mixed) "No random effect can be estimated, so this is an ordinary regression.",
    if (contrast$average == "median") "The model is of means, and the headline of medians.",
    if (is.na(null)) "The null has no value in log-odds, and is not subtracted."
  ))
  result
}


# 7. Running it all -------------------------------------------------------------------------------

say <- function(...) writeLines(strwrap(paste0(...), width = 100))

heading_of <- function(row) {
  details <- setdiff(c(row$factors, row$scorer), c("{}", ""))
  parts <- c(row$study, row$respondent, row$contrast, details)
  paste0("\n", row$effect, ". ", encodeString(paste(parts, collapse = ", ")))
}

as_text <- function(estimate, low, high) {
  if (is.na(estimate)) return("no estimate")
  if (is.na(low)) return(sprintf("%.4g with no interval", estimate))
  sprintf("%.4g [%.4g, %.4g]", estimate, low, high)
}

print_comparison <- function(row) {
  writeLines(c(
    paste0(heading_of(row), if (isFALSE(row$agrees)) "   DIFFERS"),
    sprintf("   R:           %s, p = %.3g (%s)",
            as_text(row$estimate, row$ci_low, row$ci_high), row$p, row$method),
    sprintf("   effects.csv: %s, p = %.3g",
            as_text(row$reported_estimate, row$reported_ci_low, row$reported_ci_high),
            row$reported_p)
  ))
}

print_model <- function(row) {
  writeLines(heading_of(row))
  if (row$model != "") {
    scale <- if (row$scale == "log-odds") " in log-odds" else ""
    writeLines(sprintf("   %s: %s", row$model, row$formula))
    writeLines(sprintf("   %s%s", as_text(row$estimate, row$ci_low, row$ci_high), scale))
  }
  if (row$note != "") writeLines(strwrap(row$note, width = 100, prefix = "   "))
}

# As UTF-8 in any locale, and with the guard against formulas that the bundle's own files have.
write_table <- function(table, path) {
  as_cells <- function(values) {
    if (!is.character(values)) return(ifelse(is.na(values), "", as.character(values)))
    guarded <- sub("(*UCP)^(?='*([\t\r]|\\s*[=+@-]))", "'", enc2utf8(values), perl = TRUE)
    paste0('"', gsub('"', '""', guarded, fixed = TRUE), '"')
  }
  lines <- do.call(paste, c(unname(lapply(table, as_cells)), sep = ","))
  writeLines(c(paste(names(table), collapse = ","), lines), path, useBytes = TRUE)
}

reproduce <- function(contrasts, samples, effects, folder) {
  results <- compared(contrasts, samples, effects)
  write_table(results, file.path(folder, "reproduced.csv"))
  say("HEADLINES, worked out again: estimate [95% interval], p")
  for (i in which(results$headline | results$agrees %in% FALSE)) print_comparison(results[i, ])

  agrees <- results$agrees
  writeLines("")
  tally <- function(is_meant) paste(sum(agrees[is_meant], na.rm = TRUE), "of", sum(is_meant))
  say("The same estimate, interval and p as in effects.csv: ", tally(results$headline),
      " headlines, and ", tally(!results$headline), " other effects.")
  n_missing <- sum(agrees & is.na(results$estimate), na.rm = TRUE)
  if (n_missing > 0) say("Of these, with no estimate in either: ", n_missing, ".")
  if (anyNA(agrees)) {
    say("Not recomputed, since they count words in people's text, which the bundle leaves out: ",
        "effects ", paste(results$effect[is.na(agrees)], collapse = ", "), ".")
  }
  say("The script does not recompute the other columns of effects.csv: the adjusted p, effect ",
      "sizes, verdicts, the papers' tests, and the safer, corrected and fixed-item intervals. ",
      "It takes the rows of derived.csv as they are.")
  if (any(agrees %in% FALSE)) {
    stop("Effects that differ from effects.csv: ", sum(agrees %in% FALSE), ".", call. = FALSE)
  }
}

fit_headlines <- function(contrasts, samples, effects, folder) {
  if (!requireNamespace("lme4", quietly = TRUE)) {
    stop('The mixed models need lme4. Run install.packages("lme4").', call. = FALSE)
  }
  writeLines("")
  say("MIXED MODELS, with lme4 ", format(packageVersion("lme4")), ": contrast [95% interval]")
  say("lme4's intervals here are Wald's, which are too narrow with few items, people or groups. ",
      "A model of 0/1 answers is in log-odds, so its size cannot be compared with the headline's.")
  labels <- labels_of(contrasts, effects)
  models <- lapply(which(contrasts$headline), function(i) {
    model <- mixed_model(samples[[i]], as.list(contrasts[i, ]))
    row <- data.frame(labels[i, ], model, stringsAsFactors = FALSE)
    print_model(row)
    row
  })
  models <- do.call(rbind, models)
  write_table(models, file.path(folder, "mixed-models.csv"))
  writeLines("")
  say("Fitted: ", sum(models$model != ""), " of ", nrow(models), ". Singular: ",
      sum(models$singular, na.rm = TRUE), ". With a warning, such as that it did not converge: ",
      sum(!models$converged, na.rm = TRUE), ".")
}

main <- function(arguments = character(0)) {
  folder <- c(setdiff(arguments, "--no-models"), ".")[1]
  if (!file.exists(file.path(folder, "contrasts.csv"))) {
    stop("There is no contrasts.csv in '", folder, "'. Name the unpacked bundle.", call. = FALSE)
  }
  contrasts <- read_typed("contrasts", folder)
  if (nrow(contrasts) == 0) return(say("This bundle has no effects."))
  effects <- read_typed("effects", folder)
  effects <- effects[match(contrasts$effect, effects$effect), ]

  samples <- samples_of(contrasts, folder)
  reproduce(contrasts, samples, effects, folder)
  if (any(contrasts$headline) && !("--no-models" %in% arguments)) {
    fit_headlines(contrasts, samples, effects, folder)
  }
}

# After source("reproduce.R") nothing has run. Call main(), or read_typed("observations").
if (sys.nframe() == 0) main(commandArgs(trailingOnly = TRUE))
