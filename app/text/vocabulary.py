"""These are the usual words of tables, in English, Japanese, Chinese, French, German and Spanish.

`meanings.py` compares them without regard to case, width, accents or the marks between words.
"""

# Headings of a class column. Any of CLASS_ENDINGS may follow.
CLASS = """
    class, classes, label, labels, group, groups, grp, species,
    category, categories, target, targets, diagnosis, outcome,
    variety, cultivar, cluster, type, types, classification, ground truth, gnd, taxon,
    クラス, ラベル, グループ, カテゴリ, カテゴリー, 群, 種, 品種, 種類, 種別,
    分類, 区分, 診断, 判定, 目的変数, 正解, 教師, タイプ,
    类, 类别, 类型, 分类, 种类, 品种, 物种, 标签, 组, 组别, 分组, 诊断, 目标, 類別, 類型, 標籤, 組別, 分組, 物種,
    classe, groupe, espèce, espèces, catégorie, étiquette, variété, diagnostic, cible,
    klasse, gruppe, art, spezies, kategorie, sorte, diagnose, typ, zielvariable,
    clase, grupo, especie, especies, categoría, etiqueta, variedad, diagnóstico, tipo, objetivo
"""
CLASS_ENDINGS = "name, label, id, no, code, variable, 名, 番号, コード, ラベル, 結果, 名称, 编号, 标签, 结果"

# Headings of an outcome, which is the class if it has few values.
OUTCOME = """
    result, response, survived, survival, died, death, dead, default, defaulted, churn, churned, exited, attrition,
    purchased, admit, admitted, approved, passed, fraud, spam, disease, malignant, relapse, recurrence, decision,
    結果, 合否, 良否, 生死, 生存, 転帰, 予後, 再発, 発症, 结果, 结局, 是否患病,
    résultat, réponse, décision, ergebnis, befund, entscheidung, resultado, respuesta
"""

# Words in a heading that make its column a likelier class than others of its kind.
HINT = """
    kind, status, condition, treatment, grade, quality, origin, region, genus, breed, phenotype, subtype, population,
    産地, 等級, 状態, 有無, 処理, 条件, 产地, 等级, 状态, 是否,
    statut, traitement, qualité, origine, zustand, behandlung, qualität, herkunft, estado, tratamiento, calidad, origen
"""

# Headings of columns about the work rather than the cases.
REMARK = """
    note, notes, remark, remarks, comment, comments, memo, split, set, subset, train, training, fold, partition,
    rep, replicate, repeat, trial, run, batch, block, checked, observer, operator, selector,
    備考, メモ, コメント, 注, 注記, 反復, 測定者, 担当, 担当者, 备注, 重复, remarque, remarques, commentaire,
    bemerkung, bemerkungen, kommentar, notiz, notas, comentario, comentarios, observaciones
"""

# Whole headings of an id. Any of ID_WORD may follow one of CASE.
IDENTIFIER = (
    "#, №, no, nr, index, idx, rowname, rownames, row name, row names, obs, unnamed 0, s n, 連番, 通番, 序号, 学号"
)
CASE = "row, sample, subject, case, record, patient, participant, specimen, student, serial, observation"
# Headings of what may have been measured several times.
SPECIMEN = """
    specimen, subject, subj, patient, participant, individual, person, animal, donor, sample id,
    被験者, 被検者, 患者, 個体, 検体, 標本, 参加者, 症例, 受试者, 被试, 个体, 标本, 病人,
    sujet, individu, proband, versuchsperson, individuum, sujeto, paciente, participante, individuo
"""
# Words that mark an id if its values are whole and nearly all distinct.
ID_WORD = """
    id, uid, identifier, code, number, no, num, nr, #, accession, barcode, 番号, コード, 编号, 編號, 代码, 编码, 号码,
    numéro, identifiant, nummer, kennung, código, identificador
"""
# Words that make a number a count.
COUNT = """
    number of, no of, num of, nr of, # of, count, nombre de, anzahl, número de, 個数, 回数, 人数, 本数, 数量, 个数, 次数
"""

CALENDAR = """
    year, yr, day, date, timestamp, 年, 年度, 西暦, 日, 日付, 年月日, 日時, 年份, 日期, année, jour, jahr, datum, fecha
"""

TOTAL = """
    total, totals, grand total, subtotal, sub total, subtotals, sum,
    mean, average, avg, median, sd, std, stdev, min, max,
    count, 合計, 合 計, 総計, 総 計, 小計, 計, 総和, 平均, 平均値, 標準偏差, 中央値, 最大, 最小, 最大値, 最小値,
    合计, 总计, 平均值, moyenne, somme, summe, gesamt, mittelwert, promedio, suma
"""

# Names of rows that may be statistics, if their numbers bear that out. One of SUMS may stand beside a class's name.
SUMS = "total, subtotal, sum, mean, average, 合計, 小計, 総計, 集計, 平均, 合计, 汇总, moyenne, mittelwert"
STATISTICS = """
    n, s d, se, s e, sem, std dev, stddev, std err, std error, standard deviation, standard error, var, variance, cv,
    range, minimum, maximum, ave, 標準誤差, 分散, 変動係数, 個数, 标准差, 方差, écart type, standardabweichung
"""

EXCEL_ERRORS = frozenset({"#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!", "#SPILL!", "#CALC!"})
# Cells that leave a row without a class, in exactly these spellings: Na is sodium.
NO_CLASS = EXCEL_ERRORS | {"", "?", "？", "NA", "N/A", "n/a", "NaN", "nan", "<NA>", "NULL"}
NO_CLASS |= {"Subtotal", "subtotal", "小計"}
# Classes that mark a row to classify. A number or a letter may follow, as in "unknown 2".
UNKNOWN = """
    unknown, unknowns, unk, not known, unlabelled, unlabeled, unidentified, unclassified, unassigned, undetermined,
    ungrouped, indet, not identified, not classified, not determined, to classify, to be classified, to predict,
    to be predicted, to be determined, tbd, missing, n.d., unknown sample, unknown specimen, unknown species,
    不明, 未知, 不詳, 未分類, 未判定, 未判別, 未同定, 未定, 未確認, 判別対象, 未知試料, 未知サンプル, 欠損,
    判定待ち, 判別待ち, 鑑定待ち, 未鑑定,
    待判, 待判别, 待判样品, 待判样本, 待定, 待测, 待分类, 未分类, 未知样品, 未知样本,
    inconnu, inconnue, indéterminé, non classé, non identifié, à classer,
    unbekannt, unbestimmt, nicht klassifiziert, desconocido,
    desconocida, sin clasificar, por clasificar, no identificado
"""
