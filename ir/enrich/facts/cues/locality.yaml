# The words that open the name of a locality. A `kept` one is part of the name.
cues:
  head:
    pattern: (?:bairro|b\.|distrito|localidade|comunidade|povoado|patrimonio|regiao|favela|ocupacao|aldeia)(?::| d[eoa]s?)?|(?P<kept>jardim|jd\.?|jdm\.?|vila|vl\.?|conjunto|conj\.?|cj\.?|parque|pq\.?|nucleo|residencial|loteamento|linha|colonia|assentamento|balneario|gleba|moradias|ilha|praia|zona(?= \d)|terra indigena)
    yes: [bairro, Jd., distrito de, Zona 7]
    no: [zona norte]
  centre:
    pattern: (?:n[oa]|d[oa]|pleno|bairro:?|,|-) (?:centro|area central|regiao central(?= d[ae] ))(?![ -](?:civico|comercial|de (?:saude|eventos|distribuicao|detencao|triagem|convivencia|tratamento|atendimento|operacoes|socioeducacao)|municipal|medico|cirurgico|integrado|oeste|sul|norte|d[oe] (?:estado|parana)))
    yes: [no Centro de Irati, na área central]
    no: [no Centro Cívico, na região central do Paraná]
