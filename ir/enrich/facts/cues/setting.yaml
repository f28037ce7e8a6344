# Other words that the readers of the scene and the locality look for.
cues:
  at_home:
    pattern: golpes?(?! de (?:faca|facao|arma|machado))|golpistas?|estelionato|pix|desaparecid[oa]s?|desapareceu|sumiu|(?:em|de|na propria|na|sua) (?:casa|residencia)|(?:sua|da|na) propriedade|maria da penha|violencia domestica
    yes: [caiu no golpe, está desaparecida, foi morto em casa]
    no: [golpes de faca, morreu na rodovia]
  robbed:
    pattern: assalt\w+|roub\w+|furt\w+|golpe|enganad[oa]s?|engan(?:ou|ar|aram)|tir(?:ou|aram)|tomad[oa]s?|levad[oa]s? d[ea]
    yes: [no assalto a uma família, tirou R$ 85 mil]
    no: [acidente mata casal]
  recovery:
    pattern: recuper\w+ .*(?:roubad|furtad|levad|tomad)[oa]s?|(?:roubad|furtad|levad|tomad)[oa]s? .*(?:recuperad|achad|localizad|encontrad)[oa]s?|(?:acha|localiza|encontra)\w* .*(?:roubad|furtad)[oa]s?
    yes: [PM recupera carro furtado, Hilux tomada em sítio é achada]
    no: [Carro furtado capota]
  funeral:
    pattern: sepult\w+|velad[oa]s?|velorio|enterr\w+|despede\w*|luto
    yes: [foi sepultada]
    no: [foi presa]
  handed_over:
    pattern: (?:levad|encaminhad|conduzid|apresentad|trazid|transferid|removid)[oa]s?|entregues?|apoio|reforco
    yes: [foi entregue à Receita Federal, com apoio do quartel]
    no: [a polícia registrou]
  within:
    pattern: '(?:\w+ )?(?:em|n[oa]|(?:distrito|bairro|localidade|comunidade|balneario|interior|zona rural|area rural|municipio|cidade|regiao (?:norte|sul|leste|oeste|central)|zona \w+|litoral) d[eoa]|pertencente a|que pertence a)(?: (?:interior|zona rural|area rural|municipio|cidade|zona \w+|regiao (?:norte|sul|leste|oeste|central)) de)?'
    yes: [em, distrito de, no interior de, ja em]
    no: [e, para]
  not_a_locality:
    pattern: rua|r\.|avenida|av|travessa|alameda|rodovia|estrada|br|pr|prc|km|praca|hospital|santa casa|upa|ubs|uti|iml|instituto|delegacia|policia|cadeia|colegio|escola|igreja|shopping|posto|mercado|supermercado|terminal|rio|lago|represa|hotel|motel|bar|banco|forum|operacao|regiao|norte|sul|leste|oeste|noroeste|sudoeste|nordeste|sudeste|litoral|centro|estado|brasil|parana|campos gerais|vale|grande|dia|natal|zona|whatsapp|facebook|instagram|rmc|rodoviaria|aeroporto|porto|fazenda|sitio|chacara|universidade|nacional|estadual|municipal|industrial|de exposicoes
    yes: [Rua Goiás, Hospital Regional, Norte Pioneiro]
    no: [Uvaranas]
