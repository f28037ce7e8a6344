# Other words that the readers of the scene and the locality look for.
words:
  part_of_town: [interior, zona rural, area rural, municipio, cidade, zona \w+,
    'regiao (?:norte|sul|leste|oeste|central)']
cues:
  at_home:
    pattern:
      - golpes?(?! de (?:faca|facao|arma|machado))|golpistas?|estelionato|pix|desaparecid[oa]s?
      - desapareceu|sumiu|(?:em|de|na propria|na|sua) (?:casa|residencia)|(?:sua|da|na) propriedade
      - maria da penha|violencia domestica
    yes: [caiu no golpe, está desaparecida, foi morto em casa]
    no: [golpes de faca, morreu na rodovia]
  away:
    pattern:
      - rodovia|estrada|(?:br|pr)[- ]?\d{3}|acidente|batida|colisao|capot\w+|atropel\w+|afog\w+|praia
      - viage[mn]s?|viaj\w+|mort[oa]s?|morr\w+|assassin\w+|balead[oa]s?|corpo|apreen\w+|quilos|kg|onibus
    yes: [morre em acidente, preso com 40 quilos]
    no: [pediu ajuda numa farmácia]
  inside:
    pattern:
      - fuga d[eoa] (?:presos|detentos|cadeia)|fugitivos
      - '(?:fog\w+|fug\w+|escap\w+)(?: \w+){0,5} d[ao] (?:cadeia|presidio|penitenciaria|carceragem)'
      - rebeliao|motim|tunel
      - '(?:furt|desvi|roub|invad|invas|incendi|depred)\w+(?: [\w-]+){0,7} (?:hospital|upa|santa casa)'
    yes: [detentos escaparam da cadeia, furto de cabos no hospital]
    no: [foi baleado e levado ao hospital]
  region:
    pattern: 'regiao(?: metropolitana)? de $'
    yes: ["Região Metropolitana de "]
    no: [região central]
  the_latter:
    pattern: (?:nest[ae]|n[ao]) (?:ultim[oa]|segund[oa]) (?:municipio|cidade)
    yes: [já neste último município]
    no: [neste último sábado]
  robbed:
    pattern:
      - assalt\w+|roub\w+|furt\w+|golpe|enganad[oa]s?|engan(?:ou|ar|aram)|tir(?:ou|aram)|tomad[oa]s?
      - levad[oa]s? d[ea]
    yes: [no assalto a uma família, tirou R$ 85 mil]
    no: [acidente mata casal]
  recovery:
    pattern:
      - (?<!se )recuper(?:a|am|ou|aram|ad[oa]s?)
      - (?:roubad|furtad|levad|tomad)[oa]s? .*(?:recuperad|achad|localizad|encontrad)[oa]s?
      - (?:acha|localiza|encontra)\w* .*(?:roubad|furtad)[oa]s?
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
    pattern: '(?:ja |ainda |aqui |la )?(?:em|de|n[oa]|(?:distrito|bairro|localidade|comunidade|balneario|litoral|<part_of_town>) d[eoa]|pertencente a|que pertence a)(?: <part_of_town> de)?'
    yes: [em, distrito de, no interior de, ja em]
    no: [e, para]
  not_a_locality:
    pattern:
      - rua|r\.|avenida|av|travessa|alameda|rodovia|estrada|br|pr|prc|km|praca|hospital|santa casa|upa
      - ubs|uti|iml|instituto|delegacia|policia|cadeia|colegio|escola|igreja|shopping|posto|mercado
      - supermercado|terminal|rio|lago|represa|hotel|motel|bar|banco|forum|operacao|regiao|norte|sul
      - leste|oeste|noroeste|sudoeste|nordeste|sudeste|litoral|centro|estado|brasil|parana|campos gerais
      - vale|grande|dia|natal|zona|serra|ponte|viaduto|trevo|contorno|curva|whatsapp|facebook|instagram
      - rmc|rodoviaria|aeroporto|porto|fazenda|sitio|chacara|universidade|nacional|federal|penal
      - policial|estadual|municipal|industrial|de exposicoes
    yes: [Rua Goiás, Hospital Regional, Norte Pioneiro]
    no: [Uvaranas]
