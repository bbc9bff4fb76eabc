<?xml version="1.0" encoding="UTF-8"?>
<!-- The suffixes are those of Solr's default schema, so that a stock core can serve as well. -->
<schema name="m3" version="1.6">
  <uniqueKey>id</uniqueKey>
  <fieldType name="string" class="solr.StrField"/>
  <fieldType name="int" class="solr.IntPointField" docValues="true"/>
  <fieldType name="long" class="solr.LongPointField" docValues="true"/>
  <!-- M3 sends words already split and folded. -->
  <fieldType name="words" class="solr.TextField" omitPositions="true" omitTermFreqAndPositions="false">
    <analyzer><tokenizer name="whitespace"/></analyzer>
  </fieldType>
  <field name="id" type="string" indexed="true" stored="false" docValues="true" required="true"/>
  <field name="_version_" type="long" indexed="false" stored="false"/>
  <dynamicField name="*_s" type="string" indexed="true" stored="false"/>
  <dynamicField name="*_i" type="int" indexed="false" stored="false"/>
  <dynamicField name="*_ws" type="words" indexed="true" stored="false"/>
</schema>
