# How a report names a highway. `road` is the number that a name stands for.
words:
  network: [br, prc, prt, pr, sc, sp, ms, mg, lmg, mgc, rs, ers, rsc, rj, go, mt, ba, pe, ce, rn, pb, ma,
    pi, pa, to, es, df, al, am, ac, ap, ro, rr]
cues:
  numbered:
    pattern: (?P<network>br|prc|prt|pr)(?:[-–‑/]| -? ?)?(?P<number>\d{3})(?![.,/]\d)
    yes: [na BR-277, BR 376 km 12, br277, PRC-280, PR - 151]
    no: [PR 2026, BR-27, PR 100.000]
  numbered_elsewhere:
    pattern: (?P<network><network>)-(?P<number>\d{3})
    yes: [na SC-283]
    no: [SC 283 casos]
  number_alone:
    pattern: (?:na|pela|da|rodovia) (?P<number>[0-9]{3})(?![.,/]\d|[ªºa°]| (?:dp|sdp|cia|zona|vitimas|pessoas))
    yes: [batida na 277 agora, km 12 da 376]
    no: [ligou no 190, na 100ª edição]
  coffee:
    pattern: rodovia do cafe
    road: BR-376
    yes: [na Rodovia do Café]
    no: [rodovia do campo]
  shale:
    pattern: rodovia do xisto
    road: BR-476
    yes: [na Rodovia do Xisto]
    no: [usina de xisto]
  ribeira:
    pattern: estrada da ribeira
    road: BR-476
    yes: [na Estrada da Ribeira]
    no: [Vale do Ribeira]
  ores:
    pattern: rodovia dos minerios
    road: PR-092
    yes: [na Rodovia dos Minérios]
    no: [carga de minérios]
  grape:
    pattern: rodovia da uva
    road: PR-417
    yes: [na Rodovia da Uva]
    no: [Festa da Uva]
  cattle:
    pattern: (?:estrada|rodovia) boiadeira
    road: BR-487
    yes: [na Estrada Boiadeira]
    no: [carreta boiadeira]
  regis:
    pattern: regis bittencourt
    road: BR-116
    yes: [na Régis Bittencourt]
    no: [o motorista Régis]
  graciosa:
    pattern: estrada da graciosa
    road: PR-410
    yes: [na Estrada da Graciosa]
    no: [clube Graciosa]
  falls:
    pattern: rodovia das cataratas
    road: BR-469
    yes: [na Rodovia das Cataratas]
    no: [Avenida das Cataratas]
  beaches:
    pattern: (?:rodovia|estrada) alexandra[- ]matinhos
    road: PR-508
    yes: [na rodovia Alexandra-Matinhos]
    no: [entre Alexandra e Matinhos]
