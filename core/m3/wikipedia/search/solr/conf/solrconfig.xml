<?xml version="1.0" encoding="UTF-8"?>
<config>
  <luceneMatchVersion>9.0</luceneMatchVersion>
  <schemaFactory class="ClassicIndexSchemaFactory"/>
  <!-- Shards rank as one index would. -->
  <statsCache class="org.apache.solr.search.stats.ExactStatsCache"/>
  <updateHandler class="solr.DirectUpdateHandler2">
    <!-- SolrCloud needs a log of updates, which commits keep short. It never holds a query. -->
    <updateLog enable="${m3.updateLog:true}"><int name="maxNumLogsToKeep">2</int></updateLog>
    <autoCommit><maxTime>60000</maxTime><openSearcher>false</openSearcher></autoCommit>
  </updateHandler>
  <requestDispatcher><httpCaching never304="true"/></requestDispatcher>
  <!-- A request holds hundreds of subqueries, and each would run every default component. -->
  <requestHandler name="/select" class="solr.SearchHandler">
    <arr name="components"><str>query</str></arr>
  </requestHandler>
</config>
