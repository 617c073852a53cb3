namespace System.Messaging;

/// <summary>The kind of provider that signed a message.</summary>
public enum CryptographicProviderType
{
    None = 0,
    RsaFull = 1,
    RsqSig = 2,
    Dss = 3,
    Fortezza = 4,
    MicrosoftExchange = 5,
    Ssl = 6,
    SttMer = 7,
    SttAcq = 8,
    SttBrnd = 9,
    SttRoot = 10,
    SttIss = 11,
}

/// <summary>The cipher of a private message's body.</summary>
public enum EncryptionAlgorithm
{
    None = 0,
    Rc2 = 0x6602,
    Rc4 = 0x6801,
}

/// <summary>Whether a queue takes private messages, others or both.</summary>
public enum EncryptionRequired
{
    None = 0,
    Optional = 1,
    Body = 2,
}

/// <summary>The hash of a signed message.</summary>
public enum HashAlgorithm
{
    None = 0,
    Md2 = 0x8001,
    Md4 = 0x8002,
    Md5 = 0x8003,
    Sha = 0x8004,
    Mac = 0x8005,
    Sha256 = 0x800C,
    Sha384 = 0x800D,
    Sha512 = 0x800E,
}
