"""Where WEKA's objects keep their options. An option's own declaration says how it is read."""

from collections.abc import Callable, Mapping
from typing import Any

from wekatwin.storage.weka.objects import JavaObject, range_text

#: A field, as "m_Ridge"; a field's field, as "m_Cols.m_Invert"; a flag's opposite, as
#: "not m_Numeric"; or a function of the object.
Source = str | Callable[[JavaObject], Any]

#: For any scheme that has these options, unless its entry in SOURCES says otherwise.
USUAL_SOURCES: dict[str, Source] = {
    "estimator": "m_Classifier",
    "n_estimators": "m_NumIterations",
    "random_state": "m_Seed",
    "unset_class": "m_IgnoreClass",
    "decimal_places": "m_numDecimalPlaces",
    "print_members": "m_printClassifiers",
    "old_layout": "m_displayModelInOldFormat",
}


def _at_least(low: int, field: str) -> Source:
    return lambda java: max(java.whole(field), low)


def _inverts_its_sample(java: JavaObject) -> bool:
    return java.flag("m_NoReplacement") and java.flag("m_InvertSelection")


def _best_first_start(java: JavaObject) -> str:
    """A backward search gives itself the range 1-last, with a list that ends on column 1."""
    start = range_text(java.child("m_startRange"))
    is_its_own = start == "1-last" and java.has("m_starting") and java.ints("m_starting")[-1] == 0
    return "" if is_its_own else start


_BAGGING = {"bag_size_percent": "m_BagSizePercent", "oob_score": "m_CalcOutOfBag"}
_NETWORK_SEARCH = {"markov_blanket": "m_bMarkovBlanketClassifier", "score": "m_nScoreType"}
_TO_BINARY = {"as_labels": "not m_Numeric", "every_label": "m_TransformAll"}
_ENTROPY = {"missing_as_label": "not m_missing_merge"}
_RANKING = {"start": "m_startRange", "threshold": "m_threshold", "n_kept": "m_numToSelect"}
_DISCRETIZE = {
    "binary": "m_MakeBinary",
    "numbered_bins": "m_UseBinNumbers",
    "invert": "m_DiscretizeCols.m_Invert",
    "columns": "m_DiscretizeCols",
    "precision": "m_BinRangePrecision",
}
_RESAMPLE: dict[str, Source] = {
    "random_state": "m_RandomSeed",
    "percent": "m_SampleSizePercent",
    "replace": "not m_NoReplacement",
    "invert": _inverts_its_sample,
}

#: By a scheme's short name, and then by its option. A classifier's Reader may work out others.
SOURCES: dict[str, Mapping[str, Source]] = {
    # Classifiers
    "AdaBoostM1": {"resample": "m_UseResampling", "weight_threshold": "m_WeightThreshold"},
    "AttributeSelectedClassifier": {"evaluator": "m_Evaluator", "search": "m_Search"},
    "Bagging": {**_BAGGING, "copies_as_weights": "m_RepresentUsingWeights"},
    "BayesNet": {"alpha": "m_BayesNetEstimator.m_fAlpha", "skip_tree": "not m_bUseADTree"},
    "CostSensitiveClassifier": {"minimize_expected_cost": "m_MinimizeExpectedCost"},
    "FilteredClassifier": {"filter": "m_Filter"},
    "IBk": {
        "window_size": "m_WindowSize",
        "cross_validate": "m_CrossValidate",
        "mean_squared": "m_MeanSquared",
    },
    "J48": {
        "subtree_raising": lambda java: java.flag("m_unpruned") or java.flag("m_subtreeRaising"),
        "laplace": "m_useLaplace",
        "collapse": "m_collapseTree",
    },
    "JRip": {
        "n_folds": "m_Folds",
        "min_weight": "m_MinNo",
        "n_optimizations": _at_least(0, "m_Optimizations"),
        "check_error_rate": "m_CheckErr",
        "unpruned": "not m_UsePruning",
    },
    "LinearRegression": {
        "selection": "m_AttributeSelection",
        "drop_collinear": "m_EliminateColinearAttributes",
        "alpha": "m_Ridge",
    },
    "Logistic": {
        "solver": lambda java: "cg" if java.flag("m_useConjugateGradientDescent") else "bfgs",
        "standardize": "not m_doNotStandardizeAttributes",
        "alpha": "m_Ridge",
        "max_iter": "m_MaxIts",
    },
    "M5P": {
        "unpruned": "m_useUnpruned",
        "smoothing": "not m_unsmoothedPredictions",
        "linear_models": "not m_regressionTree",
        "min_samples_split": "m_minNumInstances",
    },
    "MultilayerPerceptron": {
        "learning_rate": "m_learningRate",
        "momentum": "m_momentum",
        "max_iter": "m_numEpochs",
        "validation_percent": "m_valSize",
        "random_state": "m_randomSeed",
        "n_iter_no_change": "m_driftThreshold",
        "hidden_layer_sizes": "m_hiddenLayers",
        "nominal_to_binary": "m_useNomToBin",
        "normalize_class": "m_normalizeClass",
        "normalize": "m_normalizeAttributes",
        "restart": "m_reset",
        "decay": "m_decay",
    },
    "NaiveBayes": {"kernel_density": "m_UseKernelEstimator", "discretize": "m_UseDiscretization"},
    "NaiveBayesUpdateable": {"kernel_density": "m_UseKernelEstimator"},
    "OneR": {"min_bucket_size": _at_least(0, "m_minBucketSize")},
    "RandomForest": {**_BAGGING, "attribute_importance": "m_computeAttributeImportance"},
    "RandomSubSpace": {"subspace_size": "m_SubSpaceSize"},
    "RandomTree": {
        "max_features": "m_KValue",
        "min_samples_leaf": "m_MinNum",
        "min_variance": "m_MinVarianceProp",
        "random_state": "m_randomSeed",
        "max_depth": _at_least(0, "m_MaxDepth"),
        "n_folds": lambda java: max(java.whole("m_NumFolds", 0), 0),
        "allow_unclassified": "m_AllowUnclassifiedInstances",
        "break_ties_randomly": "m_BreakTiesRandomly",
    },
    "REPTree": {
        "min_variance": "m_MinVarianceProp",
        "n_folds": "m_NumFolds",
        "max_depth": "m_MaxDepth",
        "unpruned": "m_NoPruning",
    },
    "RotationForest": {
        "number_of_groups": "m_NumberOfGroups",
        # WEKA lowers both to the number of columns, which may be 0.
        "min_group": _at_least(1, "m_MinGroup"),
        "max_group": _at_least(1, "m_MaxGroup"),
        "removed_percentage": "m_RemovedPercentage",
    },
    "SMO": {
        "C": "m_C",
        "tol": "m_tol",
        "epsilon": "m_eps",
        "scaling": "m_filterType",
        "calibration_folds": "m_numFolds",
        "random_state": "m_randomSeed",
        "kernel": "m_kernel",
    },
    "Vote": {"do_not_print": "m_dontPrintModels"},
    # Their parts
    "PolyKernel": {
        "cache_size": "m_cacheSize",
        "degree": "m_exponent",
        "lower_order": "m_lowerOrder",
    },
    "RBFKernel": {"cache_size": "m_cacheSize", "gamma": "m_gamma"},
    "local.K2": {
        **_NETWORK_SEARCH,
        "max_parents": "m_nMaxNrOfParents",
        "start_from_class": "m_bInitAsNaiveBayes",
    },
    "local.TAN": _NETWORK_SEARCH,
    # Filters of columns
    "AttributeSelection": {"evaluator": "m_ASEvaluator", "search": "m_ASSearch"},
    "supervised.attribute.Discretize": {
        **_DISCRETIZE,
        "better_encoding": "m_UseBetterEncoding",
        "kononenko": "m_UseKononenko",
    },
    "unsupervised.attribute.Discretize": {
        **_DISCRETIZE,
        "equal_weights": "m_UseEqualFrequency",
        "find_bin_count": "m_FindNumBins",
        "n_bins": "m_NumBins",
        "bin_weight": "m_DesiredWeightOfInstancesPerInterval",
    },
    "MultiFilter": {"filters": "m_Filters"},
    "supervised.attribute.NominalToBinary": _TO_BINARY,
    "unsupervised.attribute.NominalToBinary": {
        **_TO_BINARY,
        "columns": "m_Columns",
        "invert": "m_Columns.m_Invert",
    },
    "Normalize": {"scale": "m_Scale", "translation": "m_Translation"},
    "NumericToNominal": {"columns": "m_Cols", "invert": "m_Cols.m_Invert"},
    "PrincipalComponents": {
        "covered_variance": "m_CoverVariance",
        "most_names": "m_MaxAttrsInName",
        "most_components": "m_MaxAttributes",
        "centre_only": "m_center",
    },
    "Remove": {"columns": "m_SelectCols", "invert": "not m_SelectCols.m_Invert"},
    "RemoveType": {"invert": "m_invert", "column_type": "m_attTypeToDelete"},
    "RemoveUseless": {
        "most_distinct_percent": lambda java: int(java.number("m_maxVariancePercentage"))
    },
    # Filters of rows
    "AddNoise": {
        "column": "m_AttIndex.m_IndexString",
        "percent": "m_Percent",
        "random_state": "m_RandomSeed",
        "use_missing": "m_UseMissing",
    },
    "ClassBalancer": {"n_intervals": "m_NumIntervals"},
    "RemoveMisclassified": {
        "classifier": "m_cleansingClassifier",
        "target": "m_classIndex",
        "n_folds": "m_numOfCrossValidationFolds",
        "threshold": "m_numericClassifyThreshold",
        "most_rounds": "m_numOfCleansingIterations",
        "invert": "m_invertMatching",
    },
    "supervised.instance.Resample": {**_RESAMPLE, "bias": "m_BiasToUniformClass"},
    "unsupervised.instance.Resample": _RESAMPLE,
    "SMOTE": {
        "label_position": "m_ClassValueIndex",
        "n_neighbors": "m_NearestNeighbors",
        "percent": "m_Percentage",
        "random_state": "m_RandomSeed",
    },
    "SpreadSubsample": {
        "spread": "m_DistributionSpread",
        "most_rows": "m_MaxCount",
        "random_state": "m_RandomSeed",
        "keep_class_weights": "m_AdjustWeights",
    },
    # Attribute evaluators and searches
    "CfsSubsetEval": {
        "missing_as_label": "m_missingSeparate",
        "locally_predictive": "m_locallyPredictive",
        "precompute": "m_preComputeCorrelationMatrix",
        "pool_size": "m_poolSize",
        "n_threads": "m_numThreads",
    },
    "CorrelationAttributeEval": {"detailed": "m_detailedOutput"},
    "GainRatioAttributeEval": _ENTROPY,
    "InfoGainAttributeEval": {**_ENTROPY, "binarize": "m_Binarize"},
    "SymmetricalUncertAttributeEval": _ENTROPY,
    "ReliefFAttributeEval": {
        "n_visited": "m_sampleM",
        "random_state": "m_seed",
        "n_neighbors": "m_Knn",
        "sigma": lambda java: java.whole("m_sigma") if java.flag("m_weightByDistance") else None,
    },
    "BestFirst": {
        "start": _best_first_start,
        "direction": "m_searchDirection",
        "patience": "m_maxStale",
        "cache_size": "m_cacheSize",
    },
    "GreedyStepwise": {
        **_RANKING,
        "backward": "m_backward",
        "conservative": "m_conservativeSelection",
        "ranks": "m_rankingRequested",
        "n_slots": "m_poolSize",
    },
    "Ranker": _RANKING,
}
