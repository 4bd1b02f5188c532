region = read("region", "R_REGIONKEY", "R_NAME")
nation = read("nation", "N_NATIONKEY", "N_NAME", "N_REGIONKEY")
supplier = read("supplier", "S_SUPPKEY", "S_NAME", "S_NATIONKEY", "S_ACCTBAL")
part = read("part", "P_PARTKEY", "P_MFGR", "P_TYPE", "P_SIZE", categories=["P_MFGR", "P_TYPE"])
partsupp = read("partsupp", "PS_PARTKEY", "PS_SUPPKEY", "PS_SUPPLYCOST")


def timed():
    nations = nation[nation.N_REGIONKEY.isin(region.R_REGIONKEY[region.R_NAME == "ASIA"])]
    sellers = supplier.merge(nations, left_on="S_NATIONKEY", right_on="N_NATIONKEY")
    parts = part[(part.P_SIZE == 25) & part.P_TYPE.str.endswith("COPPER")]
    offers = (partsupp[partsupp.PS_PARTKEY.isin(parts.P_PARTKEY)]
              .merge(sellers, left_on="PS_SUPPKEY", right_on="S_SUPPKEY")
              .merge(parts, left_on="PS_PARTKEY", right_on="P_PARTKEY"))
    cheapest = offers[offers.PS_SUPPLYCOST == offers.groupby("P_PARTKEY", sort=False).PS_SUPPLYCOST.transform("min")]
    return (cheapest[["S_ACCTBAL", "S_NAME", "N_NAME", "P_PARTKEY", "P_MFGR"]]
            .sort_values(["S_ACCTBAL", "N_NAME", "S_NAME", "P_PARTKEY"], ascending=[False, True, True, True]).head(100))
