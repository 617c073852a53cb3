using System.Runtime.InteropServices;
using System.Text;

namespace System.Messaging;

/// <summary>Gives each account's name a SID.</summary>
internal static class Account
{
    private const int LongestSid = 68;
    private const int LongestDomain = 256;

    /// <summary>
    /// Only well-known accounts can be looked up, as there is no domain. Any other name stands for itself, by a
    /// domain SID made from it, so that a later change for that name finds its entry.
    /// </summary>
    public static byte[] SidOf(string? name)
    {
        if (string.IsNullOrWhiteSpace(name))
        {
            throw new InvalidOperationException("An access control entry needs a Trustee that has a Name.");
        }
        byte[] sid = new byte[LongestSid];
        (uint sidSize, uint domainSize) = (LongestSid, LongestDomain);
        if (LookUp(wide: 0, name, sid, ref sidSize, new byte[LongestDomain], ref domainSize, out _) != 0)
        {
            return sid[..(8 + 4 * sid[1])];
        }
        // S-1-5-21, and four more numbers.
        UInt128 hash = Fnv1a(Encoding.UTF8.GetBytes(name.ToUpperInvariant()));
        return [1, 5, 0, 0, 0, 0, 0, 5, 21, 0, 0, 0, .. MemoryMarshal.AsBytes(new ReadOnlySpan<UInt128>(in hash))];
    }

    // .NET's own hashes would need OpenSSL in the container.
    private static UInt128 Fnv1a(byte[] bytes) => bytes.Aggregate(
        new UInt128(0x6C62272E07BB0142, 0x62B821756295C58D),
        (hash, next) => (hash ^ next) * new UInt128(1 << 24, 0x13B));

    [DllImport("mqrt.dll", EntryPoint = "mqport_sid_of_account", ExactSpelling = true)]
    private static extern int LookUp(
        int wide, [MarshalAs(UnmanagedType.LPUTF8Str)] string name, [Out] byte[] sid, ref uint sidSize,
        [Out] byte[] domain, ref uint domainSize, out int use);
}
